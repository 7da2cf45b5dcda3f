use std::{
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use crate::{AnyEvaluator, Linear, LoadError, SizedLinear, load::Cause};

/// An evaluator as a user names it: one of [`AnyEvaluator::NAMES`], or a file.
///
/// It is loaded when it is first needed, and only once for all clones and threads.
/// The default is the strongest bundled one for each size of board.
///
/// ```
/// use reversi_eval::NamedEvaluator;
///
/// assert!(NamedEvaluator::from("classic").for_any_size().is_ok());
/// let error = NamedEvaluator::from("classical").get().unwrap_err();
/// assert!(error.to_string().contains("the bundled evaluators are"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct NamedEvaluator {
    name: Option<String>,
    loaded: Arc<Mutex<Option<AnyEvaluator>>>,
}

impl NamedEvaluator {
    /// The name or path, unless this is the default.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The file that it is read from, unless it is a bundled one.
    pub fn path(&self) -> Option<&Path> {
        self.name().filter(|name| !AnyEvaluator::NAMES.contains(name)).map(Path::new)
    }

    /// The evaluator for the standard board.
    ///
    /// # Errors
    ///
    /// If the name is that of no bundled evaluator, and of no file that holds one.
    pub fn get(&self) -> Result<AnyEvaluator, LoadError> {
        match &mut *self.loaded.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(evaluator) => Ok(evaluator.clone()),
            slot => Ok(slot.insert(self.load()?).clone()),
        }
    }

    /// The evaluator for boards of any size.
    ///
    /// # Errors
    ///
    /// As for [`get`](NamedEvaluator::get), and if it is for the standard board only.
    pub fn for_any_size(&self) -> Result<SizedLinear, LoadError> {
        let evaluator = if self.name.is_some() { self.get()? } else { Linear::classic().into() };
        let sized = match evaluator {
            AnyEvaluator::Linear(linear) => linear.for_any_size().map_err(Cause::Term),
            _ => Err(Cause::NotLinear),
        };
        sized.map_err(|cause| LoadError { path: self.name().unwrap_or_default().into(), cause })
    }

    fn load(&self) -> Result<AnyEvaluator, LoadError> {
        let Some(path) = self.path() else {
            return Ok(self.name().and_then(AnyEvaluator::bundled).unwrap_or_default());
        };
        AnyEvaluator::load(path).map_err(|error| match error.cause {
            Cause::Io(cause) => LoadError { cause: Cause::NeitherNameNorFile(cause), ..error },
            _ => error,
        })
    }
}

impl From<&str> for NamedEvaluator {
    fn from(name_or_path: &str) -> NamedEvaluator {
        NamedEvaluator { name: Some(name_or_path.into()), loaded: Arc::default() }
    }
}

impl From<AnyEvaluator> for NamedEvaluator {
    /// The default, with this evaluator in the place of the strongest bundled one on the standard board.
    fn from(evaluator: AnyEvaluator) -> NamedEvaluator {
        NamedEvaluator { name: None, loaded: Arc::new(Mutex::new(Some(evaluator))) }
    }
}
