//! A model whose every text tries to be markup.

use std::fmt;

use devs_core::prelude::*;

pub(crate) const HOSTILE: &str =
    "=1+1 \"a\",'b';\n</script><!--<img src=x onerror=document.title='run'> &amp; \\n $end é 猫";

#[derive(Clone)]
pub(crate) struct Text;

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(HOSTILE)
    }
}

#[atomic]
#[outputs(größe: Text, number: f64)]
pub(crate) enum Speaker {
    #[initial]
    #[ta(1)]
    #[output(größe(Text) if "</svg>\\N\"&lt;{|}".len() > 1, number(-1.5))]
    #[internal(Zurück)]
    Speaking,
    Zurück,
}

impl fmt::Debug for Speaker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Text.fmt(f)
    }
}
