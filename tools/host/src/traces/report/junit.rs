//! `--junit`: a test case for each trace.

use crate::traces::finding::{Finding, Verdict};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::io;
use vhw::text::printable;

/// XML has no way to write these, even escaped.
fn text(text: &str) -> String {
    printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "?")
}

pub fn report(findings: &[Finding]) -> io::Result<Vec<u8>> {
    let count = |status| findings.iter().filter(|it| it.verdict.status() == status).count();
    let counts = [("tests", findings.len()), ("failures", count(1)), ("errors", count(2))];
    let counts = counts.map(|(name, count)| (name, count.to_string()));
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuite")
        .with_attribute(("name", "vhw traces"))
        .with_attributes(counts.iter().map(|(name, count)| (*name, count.as_str())))
        .write_inner_content(|xml| findings.iter().try_for_each(|finding| case(xml, finding)))?;
    Ok(xml.into_inner())
}

fn case(xml: &mut Writer<Vec<u8>>, finding: &Finding) -> io::Result<()> {
    let name = text(&finding.name);
    let case =
        xml.create_element("testcase").with_attributes([("classname", "traces"), ("name", &name)]);
    if finding.passes() {
        return case.write_empty().map(drop);
    }
    let kind = if finding.verdict == Verdict::Unusable { "error" } else { "failure" };
    let inner = |xml: &mut Writer<Vec<u8>>| {
        xml.create_element(kind)
            .with_attribute(("message", text(&finding.headline()).as_str()))
            .write_text_content(BytesText::new(&text(&finding.text())))
            .map(drop)
    };
    case.write_inner_content(inner).map(drop)
}
