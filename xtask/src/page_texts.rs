//! Puts the `page-` texts of every language into the web page, which needs them before the client has loaded.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context as _, Result, bail};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, PatternElement};

/// By key. An argument is written `{name}`.
type Texts = BTreeMap<String, String>;

pub(crate) fn fill_in(page: &str, folder: &Path) -> Result<String> {
    let mut languages = BTreeMap::new();
    for file in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
        let path = file?.path();
        if let Some(tag) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".ftl")) {
            let texts = page_texts(&fs::read_to_string(&path)?).with_context(|| format!("in {tag}.ftl"))?;
            languages.insert(tag.to_owned(), texts);
        }
    }
    // Without a script the page cannot choose, so it says this in every language.
    let needs_script: Vec<&str> =
        languages.values().filter_map(|texts| texts.get("page-needs-script")).map(String::as_str).collect();
    let page = page.replace("{{page-needs-script}}", &escaped(&needs_script.join(" ")));
    Ok(page.replace("{{texts}}", &escaped(&serde_json::to_string(&languages)?)))
}

fn page_texts(source: &str) -> Result<Texts> {
    let mut texts = Texts::new();
    for entry in fluent_syntax::parser::parse(source).unwrap_or_else(|(rest, _)| rest).body {
        let Entry::Message(message) = entry else { continue };
        let key = message.id.name;
        let Some(pattern) = message.value.filter(|_| key.starts_with("page-")) else { continue };
        let text = texts.entry(key.to_owned()).or_default();
        for element in pattern.elements {
            match element {
                PatternElement::TextElement { value } => text.push_str(value),
                PatternElement::Placeable {
                    expression: Expression::Inline(InlineExpression::VariableReference { id }),
                } => text.push_str(&format!("{{{}}}", id.name)),
                PatternElement::Placeable { .. } => bail!("{key} may hold only words and arguments"),
            }
        }
    }
    Ok(texts)
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
