//! One number over time, in bounded room.

use std::vec::Vec;

use serde::Serialize;

use super::times::elapsed;
use crate::base::AnyTime;
use crate::event::Course;

/// A curve is drawn as straight pieces, which stray from it by about this share of its range.
const STRAY: f64 = 2e-4;
const MOST_PIECES: f64 = 64.0;

/// How the points are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Steps,
    Curve,
    Messages,
}

#[derive(Clone, Debug)]
pub(super) struct Series {
    pub kind: Kind,
    /// NaN stands for no value.
    pub points: Vec<(AnyTime, f64)>,
    pub is_thinned: bool,
    /// The curve that goes on from a time.
    open: Option<(f64, [f64; 4])>,
    /// The lowest and the highest value so far.
    range: [f64; 2],
}

impl Series {
    pub(super) fn new(kind: Kind) -> Self {
        Self { kind, points: Vec::new(), is_thinned: false, open: None, range: [f64::NAN; 2] }
    }

    /// Goes on with `course`, in `room` points or fewer.
    pub(super) fn add(&mut self, time: AnyTime, course: Course, room: usize) {
        self.close_curve(time);
        if let Course::Curve(terms) = course {
            self.open = Some((time.to_f64(), terms));
        }
        let value = course.value();
        let is_known = self.points.last().is_some_and(|&(last, known)| match self.kind {
            Kind::Steps => known.total_cmp(&value).is_eq(),
            Kind::Curve => last == time && (known - value).abs() <= STRAY * self.width(),
            Kind::Messages => false,
        });
        if !is_known {
            self.push(time, value);
        }
        self.fit(room);
    }

    /// The series up to `end`.
    pub(super) fn ended(&self, end: AnyTime, room: usize) -> Self {
        let mut ended = self.clone();
        ended.close_curve(end);
        ended.fit(room);
        ended
    }

    fn width(&self) -> f64 {
        self.range[1] - self.range[0]
    }

    fn push(&mut self, time: AnyTime, value: f64) {
        let value = if value.is_finite() { value } else { f64::NAN };
        self.range = [self.range[0].min(value), self.range[1].max(value)];
        self.points.push((time, value));
    }

    fn close_curve(&mut self, end: AnyTime) {
        let Some((start, terms @ [_, c1, c2, c3])) = self.open.take() else { return };
        let length = end.to_f64() - start;
        if length <= 0.0 {
            return;
        }
        let bulge = 0.25 * length * length * (c2.abs() + 1.5 * length * c3.abs());
        let pieces = (bulge / (STRAY * self.width().max(bulge))).sqrt().ceil().min(MOST_PIECES);
        let mut times =
            Vec::from_iter((1..pieces as u32).map(|piece| length * f64::from(piece) / pieces));
        // The turning points, so that a peak has its true height and time.
        let half_sum = -(c2 + (c2 * c2 - 3.0 * c3 * c1).sqrt().copysign(c2));
        times.extend(
            [half_sum / (3.0 * c3), c1 / half_sum]
                .into_iter()
                .filter(|turn| *turn > 0.0 && *turn < length),
        );
        times.sort_by(f64::total_cmp);
        let at = |time| Course::Curve(terms).after(time).value();
        times
            .into_iter()
            .for_each(|time| self.push((start + time).min(end.to_f64()).into(), at(time)));
        self.push(end, at(length));
    }

    /// Keeps the first, lowest, highest and last point of each stretch of time. That is M4 of Jugel and
    /// others, which leaves a plot of that many pixels as it was.
    fn fit(&mut self, room: usize) {
        let (true, [(start, _), .., (end, _)]) = (self.points.len() > room, &self.points[..])
        else {
            return;
        };
        let stretch = elapsed(*start, *end) / (room / 8) as f64;
        let number = |time| (elapsed(*start, time) / stretch) as usize;
        let mut kept = Vec::new();
        for points in self.points.chunk_by(|one, other| number(one.0) == number(other.0)) {
            let first_extreme = |sign: f64| {
                let known = (0..points.len()).filter(|&index| !points[index].1.is_nan());
                known
                    .min_by(|&one, &other| {
                        (sign * points[one].1).total_cmp(&(sign * points[other].1))
                    })
                    .unwrap_or(0)
            };
            let mut indices =
                Vec::from([0, first_extreme(1.0), first_extreme(-1.0), points.len() - 1]);
            indices.sort_unstable();
            indices.dedup();
            kept.extend(indices.into_iter().map(|index| points[index]));
        }
        (self.points, self.is_thinned) = (kept, true);
    }
}
