//! The few signs that a diagram needs, as strokes. The window's fonts cannot be used off its thread.

use kurbo::BezPath;

/// A digit is this wide and high, and the next begins so far on.
pub(super) const WIDTH: f64 = 6.0;
pub(super) const HEIGHT: f64 = 10.0;
pub(super) const ADVANCE: f64 = 8.2;

const STROKES: [(char, &str); 19] = [
    ('0', "M3 0C-0.8 0 -0.8 10 3 10C6.8 10 6.8 0 3 0Z"),
    ('1', "M1 2L3.6 0V10"),
    ('2', "M0.4 2C1 -0.9 6 -0.7 5.7 2.8C5.5 5 2.5 7 0.2 10H6"),
    ('3', "M0.5 1.2C2 -0.8 5.6 -0.2 5.5 2.4C5.4 4 4 4.7 2.5 4.7C7.5 4.7 6.3 12.5 0.2 9"),
    ('4', "M4.6 10V0L-0.2 7H6.4"),
    ('5', "M5.4 0H1L0.6 4.4C7.5 1.8 7.7 12.8 0.2 9.2"),
    ('6', "M5 0.2C-1.5 -0.8 -1 10 3 10C7 10 7 4 3.2 4C1.8 4 0.6 4.8 0.3 6"),
    ('7', "M0.2 0H5.8L2 10"),
    (
        '8',
        "M3 4.7C-0.4 4.7 -0.4 0 3 0C6.4 0 6.4 4.7 3 4.7C-0.9 4.7 -0.9 10 3 10C6.9 10 6.9 4.7 3 4.7Z",
    ),
    ('9', "M1 9.8C7.5 10.8 7 0 3 0C-1 0 -1 6 2.8 6C4.2 6 5.4 5.2 5.7 4"),
    ('.', "M3 9.4V10"),
    ('-', "M0.8 5.5H5.2"),
    ('d', "M5.5 6.4C5.5 2 0.3 2 0.3 6.4C0.3 11 5.5 11 5.5 6.4M5.5 -0.3V10"),
    ('+', "M0.4 5.5H5.6M3 2.9V8.1"),
    ('=', "M0.4 3.9H5.6M0.4 7.1H5.6"),
    ('#', "M2.4 1L1.2 9.6M5.2 1L4 9.6M0.4 3.8H6.2M0 6.8H5.8"),
    ('f', "M5.4 0C3.2 -0.4 2.6 0.6 2.6 2.4V10M0.8 3.4H5.2"),
    (
        'g',
        "M5.5 6.3C5.5 2 0.3 2 0.3 6.3C0.3 10.6 5.5 10.6 5.5 6.3M5.5 3V10C5.5 13 2.6 13.2 0.9 12.3",
    ),
    ('h', "M0.6 -0.3V10M0.6 6C0.9 2.3 5.5 2 5.5 5.6V10"),
];

pub(super) fn signs() -> impl Iterator<Item = (char, BezPath)> {
    STROKES.into_iter().map(|(sign, strokes)| {
        (sign, BezPath::from_svg(strokes).expect("the strokes are well formed"))
    })
}
