//! Bounds the work of one import, however its sets, themes and references multiply.

use crate::Refusal;
use easel_error::Code;
use std::cell::Cell;

/// A step visits one group or token, or follows one reference.
const MAX_STEPS: usize = 4_000_000;

#[derive(Default)]
pub(super) struct Budget(Cell<usize>);

impl Budget {
    pub fn spend(&self, steps: usize) -> Result<(), Refusal> {
        self.0.set(self.0.get() + steps);
        if self.0.get() <= MAX_STEPS {
            return Ok(());
        }
        let message = "these files make too many tokens, counting every theme and $extends; \
            import fewer themes at once";
        Err(Refusal::new(Code::TooLarge, message))
    }
}
