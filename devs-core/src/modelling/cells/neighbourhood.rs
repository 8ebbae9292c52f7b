//! The cells around one, as offsets from it.

use core::ops::RangeInclusive;

use crate::base::Explorable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub(super) enum Metric {
    Moore,
    VonNeumann,
    Hexagonal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Explorable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[explore(crate = crate)]
pub(super) struct Neighbourhood {
    pub metric: Metric,
    pub radius: u16,
}

impl Neighbourhood {
    /// How many offsets are searched for those within the radius.
    pub(super) fn candidates<const D: usize>(self) -> Option<usize> {
        (2 * usize::from(self.radius) + 1).checked_pow(D as u32)
    }

    /// The offsets within the radius, with the first coordinate changing fastest. The opposite of an
    /// offset is as far from the end as it is from the start.
    pub(super) fn offsets<const D: usize>(self) -> impl Iterator<Item = [isize; D]> {
        let radius = self.radius as isize;
        let width = 2 * usize::from(self.radius) + 1;
        let each = (0..self.candidates::<D>().unwrap_or(0)).map(move |mut rest| {
            core::array::from_fn(|_| {
                let coordinate = (rest % width) as isize - radius;
                rest /= width;
                coordinate
            })
        });
        each.filter(move |offset| (1..=radius).contains(&self.distance(offset)))
    }

    /// The position of `offset` among [`offsets`](Self::offsets), which it counts a row at a time.
    pub(super) fn slot<const D: usize>(self, offset: [isize; D]) -> Option<usize> {
        let radius = self.radius as isize;
        let is_in_box = offset.iter().all(|coordinate| (-radius..=radius).contains(coordinate));
        if !(is_in_box && (1..=radius).contains(&self.distance(&offset))) {
            return None;
        }
        let mut row = [-radius; D];
        let mut before = 0;
        while row[1..] != offset[1..] {
            before += self.span(&row[1..]).count();
            let axis = (1..D).find(|&axis| row[axis] < radius)?;
            row[axis] += 1;
            row[..axis].fill(-radius);
        }
        let is_past_centre = offset.iter().rfind(|&&coordinate| coordinate != 0) > Some(&0);
        Some(
            before + offset[0].abs_diff(*self.span(&offset[1..]).start())
                - usize::from(is_past_centre),
        )
    }

    /// The first coordinates that lie within the radius, given the others.
    fn span(self, others: &[isize]) -> RangeInclusive<isize> {
        let radius = self.radius as isize;
        let away = self.distance(others);
        match self.metric {
            Metric::Moore => -radius..=radius,
            Metric::VonNeumann => away - radius..=radius - away,
            Metric::Hexagonal => -radius - others[0].min(0)..=radius - others[0].max(0),
        }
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
