//! What a process costs.

use std::io;
use std::process::Command;

pub struct Cost {
    /// Of CPU time, which a busy machine changes less than the time on the clock.
    pub seconds: f64,
    #[allow(dead_code, reason = "not every benchmark reports it")]
    pub megabytes: f64,
    /// As `wait` gives it: 0 for success.
    pub status: i32,
}

impl Cost {
    pub fn of(command: &mut Command) -> io::Result<Self> {
        let child = command.spawn()?.id();
        let mut status = 0;
        // SAFETY: `rusage` is plain integers, and both pointers outlive the call.
        let usage: libc::rusage = unsafe {
            let mut usage = std::mem::zeroed();
            libc::wait4(child.cast_signed(), &mut status, 0, &mut usage);
            usage
        };
        let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
        let seconds = seconds(usage.ru_utime) + seconds(usage.ru_stime);
        Ok(Self { seconds, megabytes: usage.ru_maxrss as f64 / 1024.0, status })
    }
}
