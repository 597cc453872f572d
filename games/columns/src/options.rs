//! The DOS command line.

use vhw::text::quoted;

pub const USAGE: &str = "\
Keys: Left and Right move, Down hurries, Up or Space rotates, P pauses, S saves a screenshot,
Esc ends the game.

  -setup       choose the sound card and the volumes first
  -skin NAME   wear SKINS\\NAME.SKN this time
  -q           no sound this time
  -v           go straight to a match against the bot
  -flash       for two players, offer the Flash Columns race first";

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub setup: bool,
    pub quiet: bool,
    pub against_bot: bool,
    pub flash: bool,
    pub skin: Option<String>,
}

impl Options {
    pub fn parse(args: &[String]) -> Result<Options, String> {
        let (mut options, mut args) = (Options::default(), args.iter());
        while let Some(arg) = args.next() {
            match arg.to_ascii_lowercase().strip_prefix(['-', '/']) {
                Some("setup") => options.setup = true,
                Some("q") => options.quiet = true,
                Some("v") => options.against_bot = true,
                Some("flash") => options.flash = true,
                Some("skin") => {
                    let name = args.next().ok_or("-skin needs a name")?.to_ascii_uppercase();
                    options.skin = Some(name.trim_end_matches(".SKN").into());
                }
                _ => return Err(format!("{} is not a switch of Columns\n\n{USAGE}", quoted(arg))),
            }
        }
        Ok(options)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn switches_take_any_case_and_either_mark() {
        let parse =
            |line: &str| Options::parse(&line.split(' ').map(String::from).collect::<Vec<_>>());
        let all = Options {
            setup: true,
            quiet: true,
            against_bot: true,
            flash: true,
            skin: Some("MINE".into()),
        };
        assert_eq!(parse("/SETUP -q -V /Flash -Skin mine.skn"), Ok(all));
        assert!(parse("-skin").is_err() && parse("setup").is_err());
    }
}
