//! The files that commands write.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use reversi_lab::OutputFile;
use same_file::Handle;

/// Whether a path stands for standard input or output.
pub(crate) fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    OutputFile::replace(path, bytes).with_context(|| path.display().to_string())
}

/// The file whose name is this one's with a suffix.
pub(crate) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Reads the name of an output that a checkpoint is named after.
pub(crate) fn named(text: &str) -> Result<PathBuf> {
    ensure!(text != "-", "this needs a file, not standard output");
    Ok(text.into())
}

/// Refuses an output that is one of the inputs, under whatever name.
pub(crate) fn ensure_distinct<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    let is_input = !is_dash(output) && inputs.into_iter().any(|input| is_same(output, input));
    ensure!(!is_input, "{}: this file is also an input; name another", output.display());
    Ok(())
}

/// Pipes and devices hold nothing that could be replaced, and opening one may block.
pub(crate) fn is_same(file: &Path, input: &Path) -> bool {
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let input = if is_dash(input) { Handle::stdin().ok() } else { open(input) };
    input.is_some() && input == open(file)
}

/// Whether two outputs would be one file, even if it does not exist yet.
pub(crate) fn is_same_output(first: &Path, second: &Path) -> bool {
    let place = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    is_same(first, second) || (place(first).is_some() && place(first) == place(second))
}
