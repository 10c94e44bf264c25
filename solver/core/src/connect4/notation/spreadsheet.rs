//! The marks that a spreadsheet leaves on a position that it took for a number.

/// A spreadsheet keeps this many digits of a number and turns the rest into zeros.
pub(super) const KEPT_DIGITS: usize = 15;
/// The digits of the largest `u128`. A longer text is not taken for a number.
const LONGEST_NUMBER: usize = 39;

/// `4.45E+17`, with a decimal point or a decimal comma.
pub(in crate::connect4) fn has_exponent(text: &str) -> bool {
    let is_number = || text.replace(',', ".").parse::<f64>().is_ok();
    let follows_a_digit = |(digits, _): (&str, _)| digits.ends_with(|c: char| c.is_ascii_digit());
    text.len() <= LONGEST_NUMBER
        && text.split_once(['E', 'e']).is_some_and(follows_a_digit)
        && text.contains(['.', ',', '+'])
        && is_number()
}

/// The digits of `4.453E+03`, which has lost none.
pub(super) fn whole_digits(text: &str) -> Option<String> {
    if !has_exponent(text) {
        return None;
    }
    let (mantissa, exponent) = text.split_once(['E', 'e'])?;
    let digits = mantissa.replace(['.', ','], "");
    let is_whole =
        mantissa.find(['.', ',']).unwrap_or(mantissa.len()) == 1 && exponent.parse() == Ok(digits.len() - 1);
    (is_whole && digits.len() <= KEPT_DIGITS && !digits.contains('0')).then_some(digits)
}

/// `4453.0`, as a column of floating-point numbers is saved.
pub(super) fn has_point_zero(text: &str) -> bool {
    text.len() <= LONGEST_NUMBER
        && text.strip_suffix(".0").is_some_and(|digits| digits.parse::<u128>().is_ok())
}

pub(super) fn ends_in_padding(text: &str) -> bool {
    let Some((kept, padding)) = text.split_at_checked(KEPT_DIGITS) else { return false };
    kept.bytes().all(|byte| matches!(byte, b'1'..=b'8'))
        && (1..=LONGEST_NUMBER).contains(&padding.len())
        && padding.bytes().all(|byte| byte == b'0')
}
