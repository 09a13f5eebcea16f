//! Points and rectangles on the page.
//!
//! All lengths are in the page's own unit, in which an ordinary label is 14 high. The origin is at
//! the top left, and `y` grows downwards.

/// A place on the page.
#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl Point {
    pub(super) const ORIGIN: Self = Self::new(0.0, 0.0);

    pub(super) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub(super) fn moved(self, right: f64, down: f64) -> Self {
        Self::new(self.x + right, self.y + down)
    }
}

/// A rectangle on the page.
///
/// A layout starts with the whole page and cuts strips off its sides. Each `cut_*` method makes the
/// area smaller and returns the strip.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub(super) left: f64,
    pub(super) top: f64,
    pub(super) right: f64,
    pub(super) bottom: f64,
}

impl Area {
    pub(super) fn new(top_left: Point, width: f64, height: f64) -> Self {
        Self {
            left: top_left.x,
            top: top_left.y,
            right: top_left.x + width,
            bottom: top_left.y + height,
        }
    }

    pub(super) fn around(middle: Point, width: f64, height: f64) -> Self {
        Self::new(middle.moved(-width / 2.0, -height / 2.0), width, height)
    }

    /// The rectangle that has these two opposite corners.
    pub(super) fn between(one: Point, other: Point) -> Self {
        Self {
            left: one.x.min(other.x),
            top: one.y.min(other.y),
            right: one.x.max(other.x),
            bottom: one.y.max(other.y),
        }
    }

    pub(super) fn width(self) -> f64 {
        self.right - self.left
    }

    pub(super) fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub(super) fn top_left(self) -> Point {
        Point::new(self.left, self.top)
    }

    pub(super) fn bottom_right(self) -> Point {
        Point::new(self.right, self.bottom)
    }

    pub(super) fn middle(self) -> Point {
        Point::new(
            (self.left + self.right) / 2.0,
            (self.top + self.bottom) / 2.0,
        )
    }

    /// The smallest rectangle that holds both.
    pub(super) fn joined(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// This area on a page that is `factor` times as large.
    pub(super) fn scaled(self, factor: f64) -> Self {
        Self {
            left: self.left * factor,
            top: self.top * factor,
            right: self.right * factor,
            bottom: self.bottom * factor,
        }
    }

    /// This area without a margin on each side.
    pub(super) fn shrunk(self, margin: f64) -> Self {
        self.grown(-margin)
    }

    /// This area with a margin added on each side.
    pub(super) fn grown(self, margin: f64) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    pub(super) fn cut_top(&mut self, height: f64) -> Self {
        let mut strip = *self;
        self.top += height;
        strip.bottom = self.top;
        strip
    }

    pub(super) fn cut_bottom(&mut self, height: f64) -> Self {
        let mut strip = *self;
        self.bottom -= height;
        strip.top = self.bottom;
        strip
    }

    pub(super) fn cut_left(&mut self, width: f64) -> Self {
        let mut strip = *self;
        self.left += width;
        strip.right = self.left;
        strip
    }

    pub(super) fn cut_right(&mut self, width: f64) -> Self {
        let mut strip = *self;
        self.right -= width;
        strip.left = self.right;
        strip
    }
}
