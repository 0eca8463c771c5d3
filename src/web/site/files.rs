//! The files of a static site.

use std::fs;
use std::path::Path;

use anyhow::{Context, bail};

use super::{Manifest, RELEASE};
use crate::web::assets;
use crate::web::variant_file::variant_file;
use gorgon_core::catalog::Catalog;
use gorgon_core::eval::EvalChoice;
use gorgon_core::eval::network::shelf;

const MANIFEST: &str = "site.json";

const CHARSET: &str = r#"<meta charset="utf-8" />"#;

/// A web host sends no policy, so the page carries its own.
const POLICY: &str = "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'self'; \
    img-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'\" />";

/// A file's place in the site, and its content.
type File = (String, Vec<u8>);

pub(crate) struct Site<'a> {
    /// This crate, built with the feature `wasm`.
    pub(crate) engine: &'a Path,
    pub(crate) catalog: &'a Catalog,
    pub(crate) first: Option<&'a str>,
    pub(crate) eval_file: Option<&'a Path>,
}

impl Site<'_> {
    /// The manifest comes first.
    pub(crate) fn files(&self) -> anyhow::Result<Vec<File>> {
        let engine = read(self.engine)?;
        if !engine.starts_with(b"\0asm") {
            bail!("{} is not WebAssembly", self.engine.display());
        }
        let (manifest, networks) = self.manifest()?;
        let mut files = vec![(MANIFEST.to_owned(), serde_json::to_vec_pretty(&manifest)?)];
        files.extend(networks.into_iter().chain(shelf::site_files()));
        files.push(("gorgon.wasm".to_owned(), engine));
        files.push(("worker.js".to_owned(), include_str!("worker.js").into()));
        files.extend(assets::all().map(|asset| {
            let text = match asset.name {
                assets::INDEX => asset.text.replacen(CHARSET, &format!("{CHARSET}{POLICY}"), 1),
                "backend.js" => include_str!("backend.js").to_owned(),
                _ => asset.text,
            };
            (asset.name.to_owned(), text.into())
        }));
        Ok(files)
    }

    fn manifest(&self) -> anyhow::Result<(Manifest, Vec<File>)> {
        let mut own = self.catalog.names();
        own.retain(|name| self.catalog.user_game(name).is_some());
        let first = self.first.or(own.first().copied()).map(|name| self.catalog.get(name));
        let first = first.transpose()?.map(|variant| variant.name().to_owned());

        let (mut games, mut networks) = (Vec::new(), Vec::new());
        for name in own {
            let variant = self.catalog.get(name)?;
            let mut text = variant_file(&variant);
            if let Some(path) = variant.network() {
                if let Some(cause) = EvalChoice::default().refusal(&variant) {
                    bail!("{name}: {cause}");
                }
                let place = format!("networks/{}.nnue", networks.len() + 1);
                text.insert_str(0, &format!("network = \"{place}\"\n"));
                networks.push((place, read(path)?));
            }
            games.push(text);
        }
        let evaluation = self.eval_file.map(|_| "networks/all.nnue".to_owned());
        networks.extend(evaluation.clone().zip(self.eval_file.map(read).transpose()?));
        let places = networks.iter().map(|(place, _)| place.clone()).collect();
        let release = RELEASE.to_owned();
        Ok((Manifest { release, first, games, networks: places, evaluation }, networks))
    }
}

/// Whether a folder holds a site, whose files may be replaced.
pub(crate) fn is_site(folder: &Path) -> bool {
    let manifest = fs::read(folder.join(MANIFEST)).unwrap_or_default();
    serde_json::from_slice::<Manifest>(&manifest).is_ok()
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}
