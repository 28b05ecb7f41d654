//! A table of weights that anyone can read, looked up where it lies in the program, so it takes no memory of its own.
//!
//! Its first line names the labels. Each other is a feature and its weights, in hundredths, as `label:weight`, in order of feature.

/// A feature, and how strongly some words have it.
pub(super) type Feature = (String, f32);

pub(super) struct Table<'a> {
    pub(super) labels: Vec<&'a str>,
    rows: &'a str,
}

/// Scaled so that long words are no surer of themselves than short ones.
pub(super) fn group(mut names: Vec<String>) -> impl Iterator<Item = Feature> {
    names.sort();
    names.dedup();
    let strength = (names.len() as f32).sqrt().recip();
    names.into_iter().map(move |name| (name, strength))
}

/// Scores as shares that add up to 1.
pub(super) fn odds(mut scores: Vec<f32>) -> Vec<f32> {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - highest).exp());
    let sum: f32 = scores.iter().sum();
    scores.into_iter().map(|share| share / sum).collect()
}

/// What follows a feature's name, among lines that are in order of it.
pub(super) fn row<'a>(mut rows: &'a str, feature: &str) -> Option<&'a str> {
    while !rows.is_empty() {
        let start = rows.as_bytes()[..rows.len() / 2].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let (line, later) = rows[start..].split_once('\n')?;
        let (name, weights) = line.split_once('\t')?;
        rows = match feature.cmp(name) {
            std::cmp::Ordering::Equal => return Some(weights),
            std::cmp::Ordering::Less => &rows[..start],
            std::cmp::Ordering::Greater => later,
        };
    }
    None
}

impl<'a> Table<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let (labels, rows) = text.split_once('\n').unwrap_or_default();
        Self { labels: labels.split('\t').collect(), rows }
    }

    /// For each label.
    pub(super) fn scores(&self, features: &[Feature]) -> Vec<f32> {
        let mut scores = vec![0.0; self.labels.len()];
        for (name, strength) in features {
            for (label, weight) in
                row(self.rows, name).unwrap_or_default().split(' ').filter_map(|cell| cell.split_once(':'))
            {
                let (label, weight): (usize, f32) =
                    label.parse().ok().zip(weight.parse().ok()).expect("the table is tested");
                scores[label] += weight / 100.0 * strength;
            }
        }
        scores
    }
}
