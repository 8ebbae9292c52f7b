//! The cells around one, as offsets from it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Metric {
    Moore,
    VonNeumann,
    Hexagonal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Neighbourhood {
    pub metric: Metric,
    pub radius: u16,
}

impl Neighbourhood {
    /// How many offsets are searched for those within the radius.
    pub fn candidates<const D: usize>(self) -> Option<usize> {
        (2 * usize::from(self.radius) + 1).checked_pow(D as u32)
    }

    /// With the first coordinate changing fastest. The opposite of an offset is as far from the end as
    /// it is from the start.
    pub fn offsets<const D: usize>(self) -> impl Iterator<Item = [isize; D]> {
        let (radius, width) = (self.radius as isize, 2 * usize::from(self.radius) + 1);
        let each = (0..self.candidates::<D>().unwrap_or(0)).map(move |mut rest| {
            core::array::from_fn(|_| {
                let coordinate = (rest % width) as isize - radius;
                rest /= width;
                coordinate
            })
        });
        each.filter(move |offset| (1..=radius).contains(&self.distance(offset)))
    }

    fn distance(self, offset: &[isize]) -> isize {
        let lengths = offset.iter().map(|coordinate| coordinate.abs());
        match self.metric {
            Metric::Moore => lengths.max().unwrap_or(0),
            Metric::VonNeumann => lengths.sum(),
            Metric::Hexagonal => lengths.fold(offset.iter().sum::<isize>().abs(), isize::max),
        }
    }
}
