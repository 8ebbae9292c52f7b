//! When a polynomial of up to the third degree next reaches zero.

/// The least positive root of the polynomial with these coefficients, lowest first. It is infinite if there is none.
#[inline]
pub(super) fn first_root([c0, c1, c2, c3]: [f64; 4]) -> f64 {
    if c3 == 0.0 {
        positive_roots(c0, c1, c2)[0]
    } else if c0 == 0.0 {
        positive_roots(c1, c2, c3)[0]
    } else if c0 < 0.0 {
        first_rise([c0, c1, c2, c3])
    } else {
        first_rise([-c0, -c1, -c2, -c3])
    }
}

/// When a polynomial that starts between `-limit` and `limit` first reaches one of them.
#[inline]
pub(in crate::modelling::continuous) fn first_exit([c0, c1, c2, c3]: [f64; 4], limit: f64) -> f64 {
    if c3 != 0.0 {
        return first_root([c0 - limit, c1, c2, c3]).min(first_root([c0 + limit, c1, c2, c3]));
    }
    // A parabola reaches the limit that it first heads for, or else turns and reaches the other.
    let sign = if c1 < 0.0 { -1.0 } else { 1.0 };
    let (ahead, behind, speed, bend) = (limit - sign * c0, limit + sign * c0, c1.abs(), sign * c2);
    let discriminant = speed * speed + 4.0 * bend * ahead;
    if discriminant >= 0.0 && (speed > 0.0 || bend >= 0.0) {
        2.0 * ahead / (speed + discriminant.sqrt())
    } else {
        (speed + (speed * speed - 4.0 * bend * behind).sqrt()) / (-2.0 * bend)
    }
}

/// Those of a quadratic, in order. One that is missing is infinite.
#[inline]
fn positive_roots(c0: f64, c1: f64, c2: f64) -> [f64; 2] {
    let positive = |root: f64| if root > 0.0 { root } else { f64::INFINITY };
    if c2 == 0.0 {
        return [positive(-c0 / c1), f64::INFINITY];
    }
    // Unlike the schoolbook's formula, this subtracts no two numbers that are nearly equal.
    let half_sum = -0.5 * (c1 + (c1 * c1 - 4.0 * c2 * c0).sqrt().copysign(c1));
    let [one, other] = [half_sum / c2, c0 / half_sum].map(positive);
    [one.min(other), one.max(other)]
}

/// The first root of a cubic that is negative at 0. The closed form loses the small roots, which are the
/// ones that we need, so this looks for a change of sign where the cubic is monotone.
fn first_rise(c: [f64; 4]) -> f64 {
    // Before this, no term has made up for a quarter of the constant.
    let share = -0.25 * c[0];
    let mut low = (share / c[1].abs()).min((share / c[2].abs()).sqrt());
    if c[3].abs() * low.powi(3) > share {
        low = (share / c[3].abs()).cbrt();
    }
    low = low.max(f64::MIN_POSITIVE);

    let [first_turn, second_turn] = positive_roots(c[1], 2.0 * c[2], 3.0 * c[3]);
    for end in [first_turn, second_turn, f64::INFINITY] {
        let rises_to_zero = if end.is_finite() { value(c, end) >= 0.0 } else { c[3] > 0.0 };
        while rises_to_zero && low < end {
            let high = (4.0 * low).min(end);
            if value(c, high) >= 0.0 {
                return root_between(c, low, high);
            }
            low = high;
        }
        low = low.max(end);
    }
    f64::INFINITY
}

/// Newton's method, with bisection wherever it would leave the bracket.
fn root_between(c: [f64; 4], mut low: f64, mut high: f64) -> f64 {
    const MOST_ROUNDS: usize = 100;

    let mut root = 0.5 * (low + high);
    for _ in 0..MOST_ROUNDS {
        let residual = value(c, root);
        if residual < 0.0 {
            low = root
        } else {
            high = root
        }
        let newton = root - residual / (c[1] + root * (2.0 * c[2] + root * 3.0 * c[3]));
        if (newton - root).abs() <= f64::EPSILON * root || high - low <= f64::EPSILON * root {
            break;
        }
        root = if low < newton && newton < high { newton } else { 0.5 * (low + high) };
    }
    root
}

#[inline]
pub(super) fn value(c: [f64; 4], time: f64) -> f64 {
    c[0] + time * (c[1] + time * (c[2] + time * c[3]))
}
