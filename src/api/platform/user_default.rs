//! cc.UserDefault. Each value is a file in the scratch store and, as on a desktop, is kept as text.

use batchlab_assets::SCRATCH;
use batchlab_script::prelude::*;

static USER_DEFAULT: Class = Class::new("cc.UserDefault", &REF);

struct UserDefault;

classed!(UserDefault: USER_DEFAULT);

pub fn bind(api: &mut Api) {
    bind!(api, &USER_DEFAULT, |w| {
        getInstance() => the::<UserDefault>();
        destroyInstance() => ();
        flush() => ();
        getXMLFilePath() => format!("{SCRATCH}/UserDefault.xml");
        isXMLFileExist() => true;

        setStringForKey(key: Text, value: Bytes) => set(w, &key, value.0);
        setBoolForKey(key: Text, value: bool) => set(w, &key, value.to_string());
        setIntegerForKey(key: Text, value: i32) => set(w, &key, value.to_string());
        setFloatForKey(key: Text, value: f32) => set(w, &key, format!("{value:.6}"));
        setDoubleForKey(key: Text, value: f64) => set(w, &key, format!("{value:.6}"));
        deleteValueForKey(key: Text) => w.files.write(&path(&key), None);

        getStringForKey(key: Text, default: Option<Bytes>) =>
            get(w, &key)?.map(Bytes).or(default).unwrap_or(Bytes(Vec::new()));
        getBoolForKey(key: Text, default: Option<bool>) =>
            get(w, &key)?.map_or(default == Some(true), |text| text == b"true");
        getIntegerForKey(key: Text, default: Option<f64>) => number(w, &key, default)? as i32;
        getFloatForKey(key: Text, default: Option<f64>) => number(w, &key, default)? as f32;
        getDoubleForKey(key: Text, default: Option<f64>) => number(w, &key, default);
    });
}

/// A key may hold anything, so it is escaped.
fn path(key: &str) -> String {
    format!("{SCRATCH}/UserDefault/{}", key.bytes().map(|byte| format!("{byte:02x}")).collect::<String>())
}

fn set(w: &mut World, key: &str, value: impl Into<Vec<u8>>) -> Result {
    Ok(w.files.write(&path(key), Some(value.into()))?)
}

/// An empty value counts as none.
fn get(w: &mut World, key: &str) -> Result<Option<Vec<u8>>> {
    Ok(w.files.contents(&path(key))?.filter(|value| !value.is_empty()))
}

fn number(w: &mut World, key: &str, default: Option<f64>) -> Result<f64> {
    let stored = get(w, key)?.map(|text| String::from_utf8_lossy(&text).parse().unwrap_or_default());
    Ok(stored.or(default).unwrap_or_default())
}
