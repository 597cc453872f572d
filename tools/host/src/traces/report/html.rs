//! `--report`: one page that needs no other file and runs no script.

use crate::traces::finding::{Finding, Illustration};
use base64::prelude::{BASE64_STANDARD, Engine};
use quick_xml::escape::escape;
use vhw::text::printable;
use vhw_runner::words::counted;

const HEAD: &str = include_str!("head.html");

/// All that comes from a trace or a file's name goes through here.
fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>\n", escape(printable(text)))
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("<ul>{}</ul>\n", items.map(|item| element("li", &item)).collect::<String>())
}

pub fn report(findings: &[Finding]) -> String {
    let failed = findings.iter().filter(|finding| !finding.passes()).count();
    let title = format!("{}, {failed} failed", counted(findings.len() as u64, "trace"));
    let mut failures_first: Vec<&Finding> = findings.iter().collect();
    failures_first.sort_by_key(|finding| finding.passes());
    let sections: String = failures_first.into_iter().map(section).collect();
    format!("{HEAD}{}{sections}</html>\n", element("h1", &title))
}

fn section(finding: &Finding) -> String {
    let comparison = &finding.comparison;
    let class = if finding.passes() { "passed" } else { "failed" };
    let mut html = format!("<section class=\"{class}\">\n");
    html += &element("h2", &finding.name);
    html += &element("p", &finding.headline());
    let causes = comparison.causes.iter().skip(1).map(|cause| format!("also, {cause}"));
    let ends = comparison.ends.iter().map(ToString::to_string);
    html += &list(causes.chain(finding.notes.iter().cloned()).chain(ends));
    for (place, change) in comparison.changes.iter().enumerate() {
        html += &element("h3", &format!("The {}, {}", change.aspect.name(), change.place()));
        html += &list(change.voices.iter().cloned());
        html.extend(finding.illustrations.iter().filter(|it| it.change == place).map(figures));
    }
    html + "</section>\n"
}

fn figures(illustration: &Illustration) -> String {
    let figure = |(name, png): (&str, &Vec<u8>)| {
        let png = BASE64_STANDARD.encode(png);
        let caption = element("figcaption", name);
        format!(
            "<figure><img alt=\"{name}\" src=\"data:image/png;base64,{png}\">{caption}</figure>"
        )
    };
    let panels = ["Expected", "Actual", "Difference"].into_iter().zip(&illustration.panels);
    let panels: String = panels.map(figure).collect();
    format!("{}<div class=\"panels\">{panels}</div>\n", element("p", &illustration.caption))
}
