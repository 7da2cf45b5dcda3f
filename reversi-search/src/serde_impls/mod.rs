//! Serde support. Reading validates, and the fields have the names that the command prints.

mod results;
mod settings;

/// Converts to and from a stand-in that has the derives, so that private fields stay out of the format.
macro_rules! by_way_of {
    ($type:ty as $stand_in:ty, $to:expr, $from:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $to(self).serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $from(<$stand_in>::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    };
}
use by_way_of;
