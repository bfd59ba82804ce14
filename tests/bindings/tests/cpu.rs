//! The safe functions of the CPU target are safe whatever the shader does.

use std::time::Duration;

use slang_binding_tests::cpu::unruly::{self, CpuResources, Hand, Scale, Suit};

fn resources(numbers: &mut [u32]) -> CpuResources<'_> {
    CpuResources { numbers, scale: Scale { factor: 3 } }
}

#[test]
fn a_local_may_be_larger_than_the_stack_of_a_thread() {
    let mut numbers = [5, 3_999_999];
    unruly::look_up::run(resources(&mut numbers), [2, 1, 1]).unwrap();
    assert_eq!(numbers, [15, 11_999_997]);
    assert_eq!(unruly::look_up_one(resources(&mut []), 7), Ok(21));
}

#[test]
fn an_endless_loop_does_not_end() {
    assert_eq!(unruly::count_to_one(resources(&mut []), u32::MAX), Ok(()));
    let endless = std::thread::spawn(|| unruly::count_to_one(resources(&mut []), 2));
    std::thread::sleep(Duration::from_millis(200));
    assert!(!endless.is_finished());
}

#[test]
fn a_race_cannot_get_an_index_past_its_check() {
    let mut numbers = [0; 2];
    assert_eq!(unruly::race::run(resources(&mut numbers), [8, 1, 1]), Ok(()));
    assert_eq!(numbers[1], 7);
}

#[test]
fn a_value_that_is_no_case_is_an_error() {
    assert_eq!(unruly::deal(resources(&mut []), 1), Ok(Hand { suits: [Suit::Spades, Suit::Hearts] }));
    let fault = unruly::deal(resources(&mut []), 9).unwrap_err();
    assert!(fault.message.starts_with("9 is no case of") && fault.message.ends_with("Suit`"), "{fault}");
    let zeros = unruly::HandCall::default();
    assert_eq!(zeros.to_plain().unwrap_err().value, 0);
    assert!(std::panic::catch_unwind(|| Hand::from(zeros)).is_err());
}
