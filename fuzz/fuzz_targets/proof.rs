//! A proof goes on whatever its plan and its results say.

#![no_main]

use std::{fs, path::Path};

use libfuzzer_sys::fuzz_target;
use reversi_eval::Linear;
use reversi_lab::proof::Proof;
use reversi_search::{Options, Searcher};

const POSITION: &str = "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O";
const JOB: &str = "000133fffdfd4381ff7e0c0002023c78+0";

/// The right checksum takes the fuzzer into the body.
fn write(path: &Path, magic: &[u8], body: &[u8]) {
    let rest = [&[0; 24], body].concat();
    let checksum = crc32fast::hash(&rest).to_le_bytes();
    fs::write(path, [magic, &1u32.to_le_bytes(), &checksum, &rest].concat()).unwrap();
}

fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let proof = Proof::start(&folder, POSITION.parse().unwrap()).unwrap();
    let mut bodies = bytes.split(|&byte| byte == b'\n');
    fs::create_dir(folder.path().join("results")).unwrap();
    write(&folder.path().join("plan"), b"RVPRPLAN", bodies.next().unwrap_or_default());
    write(&folder.path().join("results").join(JOB), b"RVRESULT", bodies.next().unwrap_or_default());

    let options = Options::default().with_table_megabytes(1);
    proof.next_round(&mut Searcher::with_options(Linear::classic(), &options).unwrap()).unwrap();
    proof.standing().unwrap();
});
