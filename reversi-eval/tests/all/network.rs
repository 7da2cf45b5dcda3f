//! The network's laws, which must hold for any weights, and its file.

use std::sync::LazyLock;

use proptest::prelude::*;
use reversi_core::{
    Board, Evaluator, Game, Square, Symmetry,
    evaluator::{Estimate, check_incremental},
    simd::{Job, Kernel, Simd},
};
use reversi_eval::{
    AnyEvaluator, Network, Patterns, WeightsError,
    training::{ActiveRow, CHANNELS, HIDDEN, Head, Layout, Row, Shapes, Weights},
};

use crate::support::{any_board, seeded, synthetic_model, with_checksum};

/// These are as many as a network may have. Some are symmetric in one way, some in all, and some in none.
const MANY_SHAPES: &str = "
    access:b1c2h5 access:a1b1a2b2c2b3 access:a1h1h8a8
    a1b1c1d1e1f1g1h1b2g2 a1b2c3d4e5f6g7h8 d4e4d5e5 c2 b1a2 a4a5h4 c1f8 b3c4a1g2
    a3b3c3d3e3 b2c2d2e2";

fn shapes(text: &str) -> Shapes {
    text.parse().unwrap()
}

/// Weights that look random, up to these sizes in the rows and in the heads.
fn noise(in_rows: f32, in_heads: f32) -> Network {
    let mut state = 1u64;
    let mut next = || {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        f32::from((state >> 56) as i8) / 128.0
    };
    let mut weights = Weights::zero(&shapes(MANY_SHAPES));
    let (rows, biases, heads) = weights.parts_mut();
    // Rows that repeat keep the file quick to compress.
    let pool = Vec::from_iter(
        (0..101).map(|_| Row([(); 8].map(|()| [(); CHANNELS].map(|()| in_rows * next())))),
    );
    rows.iter_mut().zip(pool.iter().cycle()).for_each(|(row, pooled)| *row = *pooled);
    biases.as_flattened_mut().fill_with(|| 0.3 + 0.2 * next());
    heads.iter_mut().flat_map(Head::iter_mut).for_each(|weight| *weight = in_heads * next());
    Network::from_weights(&weights)
}

static NOISY: LazyLock<Network> = LazyLock::new(|| noise(0.1, 0.25));
static FLOATS: LazyLock<Weights> = LazyLock::new(|| NOISY.to_weights());
/// Most of its weights lie at their limits, so sums saturate or wrap.
static EXTREME: LazyLock<Network> = LazyLock::new(|| noise(3.0, 100.0));
static LAYOUT: LazyLock<Layout> = LazyLock::new(|| Layout::new(FLOATS.shapes()));

struct Look<'a>(&'a Network, Board);

impl Job for Look<'_> {
    type Output = (Estimate, Vec<ActiveRow>);

    fn run<K: Kernel>(self, kernel: K) -> Self::Output {
        let Look(network, board) = self;
        (
            network.estimate_with(kernel, &network.state(&board), &board),
            LAYOUT.pick(kernel, &board)[..LAYOUT.inputs()].to_vec(),
        )
    }
}

fn look(network: &Network, board: Board) -> (Estimate, Vec<ActiveRow>) {
    Simd::detect().run(Look(network, board))
}

/// The score and the volatility, worked out as the documentation describes them.
fn in_floats(weights: &Weights, inputs: &[ActiveRow], empties: u32) -> [f32; 2] {
    let pooled = |channel: usize| -> f32 {
        let sum = |block| {
            let rows = inputs
                .iter()
                .map(|input| weights.rows()[input.row()].0[input.block(block)][channel]);
            weights.biases()[empties as usize][channel] + rows.sum::<f32>()
        };
        (0..8).map(|block| sum(block).clamp(0.0, Row::CEILING).powi(2) / 2.0).sum()
    };
    let pooled = Vec::from_iter((0..CHANNELS).map(pooled).chain([1.0]));
    let head = &weights.heads()[Head::index(empties)];
    let hidden = |unit: usize| {
        pooled.iter().zip(head.hidden).map(|(value, row)| value * row[unit]).sum::<f32>().max(0.0)
    };
    let output = |index: usize| {
        head.biases[index]
            + (0..HIDDEN).map(|unit| hidden(unit) * head.outputs[index][unit]).sum::<f32>()
    };
    [(Head::DISCS * output(0)).clamp(-64.0, 64.0), (1.0 + output(1)).clamp(0.25, 4.0)]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn incremental_equals_from_scratch(board in any_board()) {
        prop_assert!(check_incremental(&*NOISY, board, 1).is_ok());
    }

    #[test]
    fn every_code_path_gives_the_same_bits(board in any_board()) {
        for network in [&*NOISY, &*EXTREME] {
            for simd in Simd::available() {
                prop_assert_eq!(simd.run(Look(network, board)), look(network, board));
            }
        }
    }

    #[test]
    fn symmetric_boards_score_alike(board in any_board()) {
        for symmetry in Symmetry::ALL {
            prop_assert_eq!(look(&NOISY, board.transform(symmetry)).0, look(&NOISY, board).0);
        }
    }

    #[test]
    fn the_integers_give_what_training_fits(board in any_board()) {
        let (estimate, inputs) = look(&NOISY, board);
        let [score, volatility] = in_floats(&FLOATS, &inputs, board.empties().count());
        prop_assert!((estimate.score().discs() - f64::from(score)).abs() < 0.1, "{estimate:?} {score}");
        prop_assert!((estimate.volatility() - volatility).abs() < 0.01, "{estimate:?} {volatility}");
    }

    #[test]
    fn every_square_is_seen(board in any_board(), index in 0..64usize) {
        let square = Square::ALL[index];
        let other = Board::new(board.mover() ^ square, board.opponent() & !reversi_core::Bitboard::from(square));
        prop_assert_ne!(look(&NOISY, other.unwrap()).1, look(&NOISY, board).1);
    }
}

#[test]
fn any_evaluator_follows_a_network_through_a_pass() {
    let board = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5".parse::<Game>().unwrap().board();
    let any = AnyEvaluator::from(NOISY.clone());
    check_incremental(&any, board, 4).unwrap();
    assert_eq!(any.score(&board), NOISY.score(&board));
}

#[test]
fn a_weight_file_reads_back_and_faults_in_it_are_named() {
    let original = EXTREME.clone().with_error_model(Some(synthetic_model(1)));
    let bytes = original.to_bytes();
    let read = Network::from_bytes(&bytes).unwrap();
    assert!(read.to_weights() == original.to_weights());
    assert_eq!(read.deviation(30, 2, 6), original.deviation(30, 2, 6));

    let error = |bytes: &[u8]| Network::from_bytes(bytes).unwrap_err();
    let changed =
        |index: usize| [&bytes[..index], &[bytes[index] ^ 2], &bytes[index + 1..]].concat();
    assert_eq!(Patterns::from_bytes(&bytes).unwrap_err(), WeightsError::NotWeights);
    assert_eq!(error(&synthetic_model(1).to_bytes()), WeightsError::NotWeights);
    assert_eq!(
        error(&[&bytes[..8], &[3], &bytes[9..]].concat()).to_string(),
        "the weight file has version 3, but the newest that this program reads is 2"
    );
    for length in [8, 14, 30, bytes.len() - 1] {
        assert_eq!(error(&bytes[..length]), WeightsError::Truncated);
    }
    for damaged in [changed(16), changed(30), changed(bytes.len() / 2), [&bytes[..], &[0]].concat()]
    {
        assert_eq!(error(&damaged), WeightsError::Damaged);
    }

    // A right checksum does not make up for too few weights, or too many, or for bad shapes.
    let file = |shapes: &str, weights| {
        let stream = miniz_oxide::deflate::compress_to_vec(&vec![0; weights], 1);
        with_checksum([&bytes[..20], &[0; 4], shapes.as_bytes(), &stream].concat())
    };
    let right = 3 * 128 + 2 * (65 * 16 + 20 * 610);
    assert!(Network::from_bytes(&file("a1\0", right)).is_ok());
    for (shapes, weights) in
        [("a1\0", right - 1), ("a1\0", right + 1), ("a9\0", right), ("\0", right), ("a1", right)]
    {
        assert_eq!(error(&file(shapes, weights)), WeightsError::Damaged);
    }
}

#[test]
fn shapes_read_back_and_faults_in_them_are_named() {
    assert_eq!(shapes(" Access:A1b1\r\n\tc3D4 ").to_string(), "c3d4\naccess:a1b1\n");
    assert_eq!(shapes(&shapes(MANY_SHAPES).to_string()), shapes(MANY_SHAPES));

    for (text, fault) in [
        (" \n", "there are no shapes"),
        ("a1 a1a1", "shape 2 is not a word of different squares"),
        ("a1b", "shape 1 is not"),
        ("aé1", "shape 1 is not"),
        ("access:", "shape 1 is not"),
        ("a1b1c1d1e1f1g1h1a2b2c2", "shape 1 has more than 10 squares"),
        ("access:a1b1c1d1e1f1g1", "shape 1 has more than 6 squares"),
        (&format!("{MANY_SHAPES} a1"), "shape 14 is past the limit of 16"),
        (&format!("{MANY_SHAPES} access:a1"), "shape 14 is past the limit of 4"),
    ] {
        let error = text.parse::<Shapes>().unwrap_err().to_string();
        assert!(error.starts_with(fault), "{text}: {error}");
    }
}

#[test]
fn weights_keep_what_their_shapes_have_learned() {
    let few = FLOATS.clone().with_shapes(&shapes("b3c4a1g2 b1a2 access:b1c2h5"));
    let more = few.clone().with_shapes(&shapes("access:c1 access:b1c2h5 e5 b1a2 b1a2 b3c4a1g2"));
    let [few, more] = [few, more].map(|weights| Network::from_weights(&weights));
    let game = "f5d6c3d3c4f4f6f3e6e7".parse::<Game>().unwrap();
    let scores = |network: &Network| {
        Vec::from_iter(game.positions().map(|position| network.score(&position.board())))
    };
    let blank = Network::from_weights(&FLOATS.clone().with_shapes(&shapes("e5")));
    assert_eq!(scores(&few), scores(&more));
    assert_ne!(scores(&few), scores(&blank));
}
