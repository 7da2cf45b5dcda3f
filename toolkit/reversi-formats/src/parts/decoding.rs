//! Turning the bytes of a line into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::Warning;

#[derive(Default)]
pub(crate) struct Decoder {
    /// The encoding of a text that is not UTF-8.
    encoding: Option<&'static Encoding>,
    /// A guess that the reader has yet to tell of.
    pub(crate) warning: Option<Warning>,
}

impl Decoder {
    /// The text `ahead` gives the detector more to go on.
    pub(crate) fn decode(&mut self, line: Vec<u8>, ahead: &[u8]) -> String {
        self.encoding = declared_in(&line).or(self.encoding);
        String::from_utf8(line).unwrap_or_else(|error| {
            let encoding = self.encoding.get_or_insert_with(|| {
                let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
                detector.feed(&[error.as_bytes(), b"\n", ahead].concat(), false);
                let guess = detector.guess(None, Utf8Detection::Deny);
                self.warning = (guess != WINDOWS_1252).then(|| Warning::Encoding(guess.name()));
                guess
            });
            encoding.decode_without_bom_handling(error.as_bytes()).0.into()
        })
    }
}

/// SGF names its encoding, as in `CA[Shift_JIS]`.
fn declared_in(line: &[u8]) -> Option<&'static Encoding> {
    let bracket = memchr::memchr_iter(b'[', line).find(|&index| line[..index].ends_with(b"CA"))?;
    let label = line[bracket + 1..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|&named| named != UTF_8 && named.is_ascii_compatible())
}
