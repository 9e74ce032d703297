//! The address of the server that is being operated.

use std::fmt;

use anyhow::{Context, Result, ensure};
use url::{Host, Url};

pub struct Site(Url);

impl Site {
    /// Takes a path too, such as a gateway's stage.
    pub fn read(text: &str) -> Result<Self> {
        let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut url = url.context("it must be a URL such as https://puzzles.example")?;
        let has_login = !url.username().is_empty() || url.password().is_some();
        ensure!(!has_login, "it must not hold a user name or a password");
        ensure!(url.query().is_none(), "it must not hold a query, the part from the ?");
        // An address copied from the web page ends in a screen, such as #/operator.
        url.set_fragment(None);
        Ok(Self(url))
    }

    pub fn uses_tls(&self) -> bool {
        self.0.scheme() == "https"
    }

    pub fn is_on_this_machine(&self) -> bool {
        match self.0.host() {
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            name => name == Some(Host::Domain("localhost")),
        }
    }
}

/// Without a trailing slash, so that a route can follow.
impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0.as_str().trim_end_matches('/'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_addresses_are_on_this_machine() {
        let is_local = |url| Site::read(url).unwrap().is_on_this_machine();
        assert_eq!(
            ["http://127.0.0.1:1", "http://[::1]", "http://LOCALHOST"].map(is_local),
            [true; 3]
        );
        assert_eq!(["http://192.0.2.1", "http://localhost.example"].map(is_local), [false; 2]);
    }
}
