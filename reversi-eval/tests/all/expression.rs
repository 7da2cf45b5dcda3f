//! Trees against arithmetic done by hand, and their text.

use proptest::{prelude::*, test_runner::RngSeed};
use reversi_core::{Board, Evaluator, Position, Rules, Score};
use reversi_eval::{
    AnyEvaluator, Expression,
    expression::{Count, Operator, Symbol},
};

fn tree(text: &str) -> Expression {
    text.parse().unwrap()
}

/// White has just moved.
fn sample() -> Board {
    let diagram = "
        OOOO---X
        -O------
        O------X
        ---OX--X
        ---XO--X
        --------
        ------X-
        -------- X";
    diagram.parse::<Position>().unwrap().board()
}

fn any_tree() -> impl Strategy<Value = Vec<Symbol>> {
    let counts = Vec::from_iter(Count::ALL.iter().flat_map(|count| count.symbols()));
    let numbers = prop_oneof![prop::num::f64::NORMAL, (-3..3).prop_map(f64::from)];
    let leaf =
        prop_oneof![4 => prop::sample::select(counts), 1 => numbers.prop_map(Symbol::Number)];
    leaf.prop_map(|leaf| vec![leaf]).prop_recursive(6, 40, 2, |branch| {
        (prop::sample::select(Operator::ALL), branch.clone(), branch).prop_map(
            |(operator, left, right)| [vec![Symbol::Operator(operator)], left, right].concat(),
        )
    })
}

#[test]
fn black_is_the_side_that_has_just_moved() {
    let counts = [
        ("black", 8),
        ("black_corners", 1),
        ("black_near_corners", 2),
        ("black_edges", 3),
        ("black_stable", 4),
        ("white", 7),
        ("white_corners", 1),
        ("white_near_corners", 1),
        ("white_edges", 3),
        ("white_stable", 1),
        ("white_mobility", sample().legal_squares().count()),
    ];
    for (name, count) in counts {
        assert_eq!(tree(name).value(&sample()), f64::from(count), "{name}");
    }
    assert_eq!(tree("(- black white)").score(&sample()).discs(), -1.0);
}

#[test]
fn arithmetic_is_protected() {
    assert_eq!(tree("(/ (* black 3) (- 1.5 (+ white -6.5)))").value(&sample()), 24.0);
    assert_eq!(tree("(/ black (- white 7))").value(&sample()), 1.0);
    assert_eq!(tree("(- (* 1e308 9) (* 1e308 9))").score(&sample()), Score::ZERO);
}

#[test]
fn faults_have_a_cause_and_a_place() {
    let deep = |depth| format!("{}1{}", "(+ 1 ".repeat(depth), ")".repeat(depth));
    assert!(deep(Expression::MAX_DEPTH).parse::<Expression>().is_ok());
    let cases = [
        ("(+ 1\n  blak)", "line 2, column 3: expected a tree"),
        ("(^ 1 2)", "column 2: expected +, -, * or /"),
        ("(+ 1 2 3)", "column 8: expected a closing parenthesis"),
        ("(+ 1 ; the rest is lost", "found the end of the text"),
        ("(+ 1 inf)", "found \"inf\""),
        ("(+ 1 2)\n(+ 3 4)", "line 2, column 1: a second tree"),
        (&deep(100_000), "deeper than the limit of 64"),
    ];
    for (text, message) in cases {
        let fault = text.parse::<Expression>().unwrap_err().to_string();
        assert!(fault.contains(message), "{fault}");
    }
}

#[test]
fn symbols_must_make_one_tree() {
    let (plus, one) = (Symbol::Operator(Operator::Add), Symbol::Number(1.0));
    let too_deep = [vec![plus; 65], vec![one; 66]].concat();
    for symbols in [
        &[][..],
        &[plus, one],
        &[one, one],
        &[one, plus, one],
        &[Symbol::Number(f64::NAN)],
        &too_deep,
    ] {
        assert_eq!(Expression::from_symbols(symbols), None);
    }
    assert_eq!(tree("(+ (* 1 2) 3)").subtree(1), 1..4);
}

#[test]
fn a_file_of_any_kind_may_hold_a_tree() {
    let folder = tempfile::tempdir().unwrap();
    let load = |text: &str| {
        std::fs::write(folder.path().join("tree"), text).unwrap();
        AnyEvaluator::load(folder.path().join("tree"))
    };
    assert_eq!(
        load("\u{feff}# evolved\r\n( - black 2 )\r\n").unwrap().score(&sample()).discs(),
        -6.0
    );
    assert!(load("(- black").unwrap_err().to_string().contains("tree: line 1, column 9"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_tree_reads_back_as_it_prints(symbols in any_tree()) {
        let expression = Expression::from_symbols(symbols).unwrap();
        prop_assert_eq!(tree(&expression.to_string()), expression);
    }

    #[test]
    fn the_best_square_is_the_first_with_the_highest_value(symbols in any_tree(), choices in any::<[u8; 24]>()) {
        let expression = Expression::from_symbols(symbols).unwrap();
        let mut board = Board::START;
        for choice in choices {
            let steps = Vec::from_iter(board.steps().filter(|step| !step.is_pass()));
            let value = |step: &reversi_core::Step| expression.value(step.after()).max(f64::NEG_INFINITY);
            let highest = steps.iter().map(value).fold(f64::NEG_INFINITY, f64::max);
            let first = steps.iter().find(|step| value(step) == highest);
            prop_assert_eq!(expression.best_square(board), first.and_then(|step| step.played().square()));
            board = steps.get(usize::from(choice) % steps.len().max(1)).map_or(board, |step| *step.after());
        }
    }
}
