//! Serde support. Values travel in their text forms, so reading validates them.

use core::{fmt, marker::PhantomData, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Bitboard, Board, Color, DiscDiff, Move, Position, Rules, Score, Square, sized};

struct TextVisitor<T>(&'static str, PhantomData<T>);

impl<T: FromStr<Err: fmt::Display>> de::Visitor<'_> for TextVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

macro_rules! as_text {
    ($type:ty $(where $parameter:ident: $bound:path)?, $expected:literal) => {
        impl<$($parameter: $bound)?> Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                // The alternate form of a game keeps its passes and its size.
                serializer.collect_str(&format_args!("{self:#}"))
            }
        }

        impl<'de, $($parameter: $bound)?> Deserialize<'de> for $type
        where
            Self: FromStr<Err = crate::ParseError>,
        {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(TextVisitor($expected, PhantomData))
            }
        }
    };
}

as_text!(Square, "a square");
as_text!(sized::Square, "a square");
as_text!(Move<T> where T: fmt::Display, "a move");
as_text!(Color, "a colour");
as_text!(Position<B> where B: Rules, "a position");
#[cfg(feature = "alloc")]
as_text!(crate::Game<B> where B: Rules, "a transcript");

macro_rules! by_way_of {
    ($type:ty as $stand_in:ty, $to:expr, $from:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $to(*self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $from(<$stand_in>::deserialize(deserializer)?).ok_or_else(out_of_range)
            }
        }
    };
}

by_way_of!(Board as Position, |board| Position::new(board, Color::Black), |position: Position| {
    Some(position.board())
});
by_way_of!(DiscDiff as i32, DiscDiff::get, |discs| {
    Some(DiscDiff::new(discs)).filter(|diff| diff.get() == discs)
});

impl Serialize for Bitboard {
    /// JSON shows the squares, as in `"d3 c4"`, since JavaScript would round a number of 64 bits.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(&SquareList(*self))
        } else {
            serializer.serialize_u64(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Bitboard {
    /// Text formats may have the number too, which earlier versions wrote.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Bitboard, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(BitboardVisitor)
        } else {
            deserializer.deserialize_u64(BitboardVisitor)
        }
    }
}

struct SquareList(Bitboard);

impl fmt::Display for SquareList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, square) in self.0.into_iter().enumerate() {
            write!(f, "{}{square}", if index == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

struct BitboardVisitor;

impl de::Visitor<'_> for BitboardVisitor {
    type Value = Bitboard;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("squares with spaces between them, or a number of 64 bits")
    }

    fn visit_u64<E: de::Error>(self, bits: u64) -> Result<Bitboard, E> {
        Ok(Bitboard(bits))
    }

    fn visit_i64<E: de::Error>(self, bits: i64) -> Result<Bitboard, E> {
        let negative = |_| E::invalid_value(de::Unexpected::Signed(bits), &self);
        u64::try_from(bits).map(Bitboard).map_err(negative)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Bitboard, E> {
        // A number that is the key of a JSON object comes as text.
        if let Ok(bits) = text.parse() {
            return Ok(Bitboard(bits));
        }
        text.split_whitespace().map(|name| name.parse::<Square>().map_err(E::custom)).collect()
    }
}

impl Serialize for Score {
    /// JSON shows a whole number of discs without decimals.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.to_fixed(1);
        if serializer.is_human_readable() && f64::from(whole) == self.discs() {
            whole.serialize(serializer)
        } else {
            self.discs().serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Score, D::Error> {
        let discs = f64::deserialize(deserializer)?;
        (discs.abs() <= Score::MAX.discs())
            .then(|| Score::from_discs(discs))
            .ok_or_else(out_of_range)
    }
}

fn out_of_range<E: de::Error>() -> E {
    E::custom("a score lies within 256 discs of zero")
}
