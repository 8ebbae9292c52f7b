//! Recorded input, from tables as people save them.

use devs_core::{Ticks, columns};
use devs_examples::queueing::{Job, read_jobs};

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Job>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let name = file.path().display().to_string();
    read_jobs(file.path()).map_err(|error| error.to_string().replace(&name, "jobs.csv"))
}

#[test]
fn every_way_of_saving_gives_the_clean_result() {
    let clean = "time,size\n0.5,26\n43.25,7\n";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean,
        "\u{feff}time,size\r\n0.5,26\r\n43.25,7",
        "time,size\r0.5,26\r43.25,7\r",
        "time\tsize\n0.5\t26\n43.25\t7\n",
        "time;size\n0,5;26\n43,250;7\n",
        " Time , SIZE \n 0.5 , 26\n43.25,7\n",
        "note,size,time\n\"a, b\",\"26\",\"0.5\"\n,7,43.25\n",
        "Jobs, by time\n\ntime,size\n\n0.5,26\n,\n43.25,7,\n\n",
    ];
    let windows_1252 = b"Caf\xe9\ntime,size\n0.5,26\n43.25,7\n".to_vec();
    let expected = [Job { arrival: 0.5, size: 26.0 }, Job { arrival: 43.25, size: 7.0 }];
    for bytes in texts.map(Vec::from).into_iter().chain([utf16, windows_1252]) {
        assert_eq!(read(&bytes), Ok(expected.into()), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn bad_input_is_named_with_its_place() {
    let cases = [
        ("", "no header names a column `time`"),
        ("time,weight\n1,2\n", "no header names a column `size`"),
        ("time,size,Time\n", "line 1, column `time`: two columns have this name; rename one"),
        ("time,size\r\n1,2\r\n\r\n3,big\r\n", "line 4, column `size`: `big` is not a number"),
        ("time,size\nNaN,2\n", "line 2, column `time`: `NaN` is not a number"),
        ("time,size\n1\n", "line 2, column `size`: the cell is empty"),
        ("time,size\n1,5,2\n", "line 2, column `time`: the row has more cells than the header"),
        ("time,size\n2,1\n1,1\n", "line 3, column `time`: the time goes backwards from 2"),
        ("time,size\n-2,1\n", "line 2, column `time`: a time cannot be negative"),
        ("time,size\n2,-1\n", "line 2, column `size`: a size cannot be negative"),
        (
            "time\tsize\n1,250\t2\n",
            "line 2, column `time`: the comma in `1,250` may mark decimals or thousands; use a point",
        ),
        (
            "time;size\n0,5;1.200\n",
            "line 2, column `size`: `1.200` has `.`, but earlier numbers mark decimals with `,`",
        ),
    ];
    for (text, message) in cases {
        assert_eq!(read(text), Err(format!("jobs.csv: {message}")));
    }
}

#[test]
fn cells_are_read_as_text_counts_and_exact_ticks() {
    let read = |bytes: &[u8]| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let rows =
            columns::read(&file, ["arrival_time", "Größe", "name"], |[time, size, name]| {
                Ok((time.time::<Ticks>()?, size.whole()?, name.text()?.to_owned()))
            });
        rows.map_err(|error| error.to_string().rsplit(": ").next().unwrap().to_owned())
    };
    let table = |rows: &[u8]| read(&["Arrival Time;GRÖßE;Name\n".as_bytes(), rows].concat());
    let expected = [(Ticks(20), 3, "a; b".to_owned()), (Ticks((1 << 60) + 1), 1000, String::new())];
    assert_eq!(table(b"20,0;3,00;\"a; b\"\n1152921504606846977;1E3;"), Ok(expected.into()));
    assert_eq!(table(b"1152921504606846977,0;1;a").unwrap()[0].0, Ticks((1 << 60) + 1));
    assert_eq!(table(b"0,5;1;a"), Err("`0,5` is not a whole number of ticks".into()));
    assert_eq!(table(b"1;-1;a"), Err("`-1` is not a whole number from 0 on".into()));
    assert_eq!(table(b"1;1;caf\xe9"), Err("the text is not UTF-8; save the file as that".into()));
}
