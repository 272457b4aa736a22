//! Numbers in LEB128, as both a body and its outline have them.

/// A place in some bytes, which reading moves on.
#[derive(Clone, Copy)]
pub struct Bytes<'a> {
    all: &'a [u8],
    pub at: usize,
}

impl<'a> Bytes<'a> {
    pub fn new(all: &'a [u8], at: usize) -> Bytes<'a> {
        Bytes { all, at }
    }

    pub fn take(&mut self, count: usize) -> &'a [u8] {
        self.at += count;
        &self.all[self.at - count..self.at]
    }

    pub fn wide_number(&mut self) -> u128 {
        let length = 1 + self.all[self.at..].iter().take_while(|&&byte| byte >= 0x80).count();
        self.take(length).iter().rfold(0, |number, byte| number << 7 | u128::from(byte & 0x7f))
    }

    pub fn number(&mut self) -> usize {
        self.wide_number() as usize
    }
}
