//! A mirror as other generated code sees it: a type, and the expressions that lead into and out of it.

/// An expression with `$` for its operand.
#[derive(Clone, PartialEq)]
pub struct Conversion(pub String);

impl Conversion {
    pub fn none() -> Self {
        Self("$".into())
    }

    pub fn apply(&self, operand: &str) -> String {
        self.0.replace('$', operand)
    }

    pub fn then(&self, next: &str) -> Self {
        Self(next.replace('$', &self.0))
    }

    /// The same for each element of an array.
    pub fn each(&self) -> Self {
        if *self == Self::none() { Self::none() } else { Self(format!("$.map(|x| {})", self.apply("x"))) }
    }
}

#[derive(Clone)]
pub struct Mirror {
    pub name: String,
    pub size: u32,
    /// As Rust aligns it.
    pub align: u32,
    /// From the plain type. `None` for a resource, which has no plain type.
    pub pack: Option<Conversion>,
    pub unpack: Conversion,
    /// It holds an enum, so `unpack` needs `invalid` in scope, where it notes a value that is no case.
    pub has_enums: bool,
}

impl Mirror {
    pub fn same(name: String, size: u32, align: u32) -> Self {
        Self { name, size, align, pack: Some(Conversion::none()), unpack: Conversion::none(), has_enums: false }
    }

    /// Goes through `pack` first on the way in, and through `unpack` last on the way out.
    pub fn behind(self, pack: &str, unpack: &str) -> Self {
        Self {
            pack: self.pack.map(|inner| Conversion(pack.into()).then(&inner.0)),
            unpack: self.unpack.then(unpack),
            ..self
        }
    }

    /// `count` of these, `stride` apart, in no more than `room` bytes.
    pub fn array(self, count: u32, stride: u32, room: u32) -> Self {
        let Self { name, size, align, pack, unpack, has_enums } = self;
        let all = stride.saturating_mul(count);
        let pad = stride - size;
        if pad == 0 {
            Self {
                name: format!("[{name}; {count}]"),
                size: all,
                align,
                pack: pack.map(|pack| pack.each()),
                unpack: unpack.each(),
                has_enums,
            }
        } else if all <= room {
            let (pack, unpack) = (
                pack.map(|pack| pack.then("support::Padded::new($)").each()),
                Conversion(unpack.apply("$.get()")).each(),
            );
            Self {
                name: format!("[support::Padded<{name}, {pad}>; {count}]"),
                size: all,
                align: 1,
                pack,
                unpack,
                has_enums,
            }
        } else {
            let (pack, unpack) = (
                pack.map(|pack| pack.each().then("support::Tight::new($)")),
                unpack.each().apply(&format!("$.get::<{count}>()")),
            );
            Self {
                name: format!("support::Tight<{name}, {pad}, {}>", count - 1),
                size: all - pad,
                align: 1,
                pack,
                unpack: Conversion(unpack),
                has_enums,
            }
        }
    }
}
