//! The marks that a spreadsheet leaves on a position that it took for a number.

/// A spreadsheet keeps this many digits of a number and turns the rest into zeros.
pub(super) const KEPT_DIGITS: usize = 15;

/// `4.45E+17`, with a decimal point or a decimal comma.
pub(in crate::connect4) fn has_exponent(text: &str) -> bool {
    let is_number = || text.replace(',', ".").parse::<f64>().is_ok();
    text.len() < 40 && text.contains(['E', 'e']) && text.contains(['.', ',', '+']) && is_number()
}

/// `4453.0`, as a column of floating-point numbers is saved.
pub(super) fn has_point_zero(text: &str) -> bool {
    text.len() < 40 && text.strip_suffix(".0").is_some_and(|digits| digits.parse::<u128>().is_ok())
}

pub(super) fn ends_in_padding(text: &str) -> bool {
    let Some((kept, padding)) = text.split_at_checked(KEPT_DIGITS) else { return false };
    kept.bytes().all(|byte| matches!(byte, b'1'..=b'7'))
        && (2..40).contains(&padding.len())
        && padding.bytes().all(|byte| byte == b'0')
}
