//! What is counted in a game, for the statistics.

use super::{Kind, Power};

macro_rules! counts {
    ($($count:ident $word:literal $title:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Count { $($count,)* }

        impl Count {
            pub const ALL: &[Count] = &[$(Count::$count,)*];

            /// Its name in files.
            pub fn word(self) -> &'static str {
                [$($word,)*][self as usize]
            }

            pub fn title(self) -> &'static str {
                [$($title,)*][self as usize]
            }
        }
    };
}

counts! {
    Games "games" "Games",
    Seconds "seconds" "Time played",
    Points "points" "Points",
    Best "best" "Best score",
    Longest "longest" "Longest snake",
    Crashes "crashes" "Crashes",
    Food "food" "Food",
    Megafood "megafood" "Megafood",
    Stones "stones" "Stone food",
    Frogs "frogs" "Frogs",
    Gifts "gifts" "Gifts",
    Canes "canes" "Candy canes",
    RedMushrooms "red-mushrooms" "Red mushrooms",
    BlueMushrooms "blue-mushrooms" "Blue mushrooms",
    Generators "generators" "Generators",
    Tailbites "tailbites" "Tailbites",
    Antidotes "antidotes" "Antidotes",
    Showers "candy-showers" "Candy showers",
    Pills "diet-pills" "Diet pills",
    Doublers "doublers" "Doublers",
    Triplers "triplers" "Triplers",
    Dynamite "dynamite" "Dynamite",
    Reverses "reverses" "Reverses won",
    Shields "shields" "Shields won",
    Bags "bags" "Bags of gold",
    Lives "lives" "Lives bought",
    Bombs "bombs" "Bombs set off",
    Walls "walls" "Walls broken",
}

impl Count {
    pub(super) fn of_eating(kind: Kind) -> Count {
        match kind {
            Kind::Food(_) => Count::Food,
            Kind::Megafood(_) => Count::Megafood,
            Kind::Stone(_) => Count::Stones,
            Kind::Frog { .. } => Count::Frogs,
            Kind::Gift => Count::Gifts,
            Kind::Candy => Count::Canes,
            Kind::RedMushroom => Count::RedMushrooms,
            Kind::BlueMushroom => Count::BlueMushrooms,
            Kind::Generator => Count::Generators,
            Kind::BlueWall | Kind::GreyWall | Kind::Rock => Count::Walls,
        }
    }

    pub(super) fn of_getting(power: Power) -> Count {
        match power {
            Power::Antidote => Count::Antidotes,
            Power::Candy => Count::Showers,
            Power::Diet => Count::Pills,
            Power::Doubler => Count::Doublers,
            Power::Dynamite => Count::Dynamite,
            Power::Reverse => Count::Reverses,
            Power::Shield => Count::Shields,
            Power::Tripler => Count::Triplers,
            Power::Gold => Count::Bags,
            Power::Life => Count::Lives,
        }
    }
}

/// The counts of one game, or of many.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally([u64; Count::ALL.len()]);

impl Tally {
    pub fn get(&self, count: Count) -> u64 {
        self.0[count as usize]
    }

    /// Adds to a total, or offers a new record.
    pub fn add(&mut self, count: Count, amount: u64) {
        let value = &mut self.0[count as usize];
        let is_record = matches!(count, Count::Best | Count::Longest);
        *value = if is_record { amount.max(*value) } else { value.saturating_add(amount) };
    }

    pub fn merge(&mut self, other: &Tally) {
        Count::ALL.iter().for_each(|&count| self.add(count, other.get(count)));
    }
}
