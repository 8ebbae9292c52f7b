//! Quantities, maps, and the data of the report. The folder `tests/page` tries the page in a browser.

mod maps;
mod plots;
mod quantities;

use devs_core::report::Report;
use serde_json::Value;

/// One block of the data in the page.
pub(crate) fn data(report: &Report, id: &str) -> Value {
    let mut page = Vec::new();
    report.write(&mut page).unwrap();
    let page = String::from_utf8(page).unwrap();
    let (_, rest) = page.split_once(&format!("json\" id=\"{id}\">")).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

/// The times and values of the plot with this name. NaN stands for no value.
pub(crate) fn points(report: &Report, name: &str) -> Vec<(f64, f64)> {
    let plots = data(report, "plots");
    let plot = plots.as_array().unwrap().iter().find(|plot| plot["name"] == name).unwrap();
    let [times, values] = ["times", "values"].map(|key| plot[key].as_array().unwrap());
    let point = |(time, value): (&Value, &Value)| {
        (time.as_str().unwrap().parse().unwrap(), value.as_f64().unwrap_or(f64::NAN))
    };
    times.iter().zip(values).map(point).collect()
}
