//! What a Fluent file holds, and what is wrong with it by itself.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey};

const PLURAL_FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

pub(super) struct File {
    pub(super) tag: String,
    /// By key, the arguments that each text takes.
    pub(super) texts: BTreeMap<String, BTreeSet<String>>,
    pub(super) faults: Vec<String>,
}

impl File {
    pub(super) fn parse(tag: &str, source: &str) -> Self {
        let mut file = Self { tag: tag.to_owned(), texts: BTreeMap::new(), faults: Vec::new() };
        let resource = fluent_syntax::parser::parse(source).unwrap_or_else(|(rest, errors)| {
            for error in errors {
                let start = error.slice.as_ref().unwrap_or(&error.pos).start;
                let line = 1 + source.bytes().take(start).filter(|byte| *byte == b'\n').count();
                file.faults.push(format!("{tag}.ftl:{line}: {error}"));
            }
            rest
        });
        for entry in resource.body {
            let Entry::Message(message) = entry else { continue };
            let key = message.id.name;
            if file.texts.insert(key.to_owned(), BTreeSet::new()).is_some() {
                file.fault(key, "is there twice");
            }
            match &message.value {
                Some(pattern) => file.read_pattern(key, pattern),
                None => file.fault(key, "is empty"),
            }
        }
        file
    }

    fn read_pattern(&mut self, key: &str, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { .. } => {}
                PatternElement::Placeable { expression: Expression::Inline(inline) } => {
                    self.read_inline(key, inline)
                }
                PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                    self.read_inline(key, selector);
                    for variant in variants {
                        if let VariantKey::Identifier { name } = variant.key
                            && !PLURAL_FORMS.contains(&name)
                        {
                            self.fault(key, &format!("cannot choose: {name} is no plural form"));
                        }
                        self.read_pattern(key, &variant.value);
                    }
                }
            }
        }
    }

    fn read_inline(&mut self, key: &str, inline: &InlineExpression<&str>) {
        match inline {
            InlineExpression::VariableReference { id } => {
                self.texts.entry(key.to_owned()).or_default().insert(id.name.to_owned());
            }
            InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => {}
            _ => self.fault(key, "refers to something other than an argument"),
        }
    }

    fn fault(&mut self, key: &str, fault: &str) {
        self.faults.push(format!("{}.ftl: {key} {fault}", self.tag));
    }
}
