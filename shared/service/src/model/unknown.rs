//! What a newer build stored that this one does not understand.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

/// Attributes that a record carries from its read to its write, untouched. Only the store can
/// look inside.
#[derive(Clone, Default)]
#[doc(hidden)]
pub struct Unknown(Option<Arc<dyn Any + Send + Sync>>);

impl Unknown {
    pub fn new(attributes: impl Any + Send + Sync) -> Self {
        Self(Some(Arc::new(attributes)))
    }

    pub fn attributes<T: Any>(&self) -> Option<&T> {
        self.0.as_ref()?.downcast_ref()
    }
}

impl fmt::Debug for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Unknown(..)")
    }
}
