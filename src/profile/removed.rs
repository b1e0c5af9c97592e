//! Parts of the default engine's Lua API that another engine lacks.

/// Names that have one replacement.
#[derive(Debug)]
pub struct Removed {
    /// Separated by spaces. `cc.LabelTTF` is a field of a namespace, `gl.*` is every name with that prefix, and
    /// `cc.Node:setGLProgram` is a method. A name with `(` is one overload of a method that still exists.
    pub names: &'static str,
    /// Lua, or empty if there is no replacement. `*` stands for the text that `*` matched in the name.
    pub replacement: &'static str,
    /// Whether only the engine's later releases lack them, so that a game written for it may still use them.
    pub is_recent: bool,
}

impl Removed {
    pub(crate) const fn new(names: &'static str, replacement: &'static str) -> Self {
        Self { names, replacement, is_recent: false }
    }

    pub(crate) const fn recently(names: &'static str, replacement: &'static str) -> Self {
        Self { names, replacement, is_recent: true }
    }

    pub(crate) fn replacement_of(&self, name: &str) -> Option<String> {
        let rest = |own: &str| match own.strip_suffix('*') {
            Some(start) => name.strip_prefix(start),
            None => (own == name).then_some(""),
        };
        self.names.split_whitespace().find_map(rest).map(|rest| self.replacement.replace('*', rest))
    }
}

/// What was removed along with GLProgram. The first entry that matches a name is used.
pub(crate) const WITH_GL: &[Removed] = &[
    Removed::new("cc.LabelTTF", "cc.Label:createWithSystemFont"),
    Removed::new("cc.LabelBMFont", "cc.Label:createWithBMFont"),
    Removed::new("cc.GLProgramState", "ccb.ProgramState:new(program)"),
    Removed::new("cc.GLProgramCache", "ccb.Program:getBuiltinProgram(type)"),
    Removed::new("cc.Node:setGLProgram cc.Node:setGLProgramState", "node:setProgramState(state)"),
    Removed::new("cc.Node:getGLProgram", "node:getProgramState():getProgram()"),
    Removed::new("cc.Node:getGLProgramState", "node:getProgramState()"),
    Removed::new("cc.Texture2D:getName", "texture:getBackendTexture()"),
    Removed::new("cc.GLNode cc.DrawPrimitives", "cc.DrawNode"),
    Removed::new("cc.SimpleAudioEngine ccexp.AudioEngine", "cc.AudioEngine"),
    Removed::new("ccexp.TMX*", "cc.FastTMX*"),
    Removed::new("ccexp.WebView", "ccui.WebView"),
    Removed::new("cc.Director:setDepthTest", "director:getRenderer():setDepthTest(enabled)"),
    Removed::new(
        "cc.CCBProxy cc.CCBReader cc.CCBAnimationManager cc.Director:setAlphaBlending cc.Director:getClearColor
         cc.Texture2D:getDescription cc.Texture2D:releaseGLTexture cc.Camera:setViewport",
        "",
    ),
    Removed::new("setBlendFunc(src,dst)", "setBlendFunc({ src = src, dst = dst })"),
    Removed::new("setBlendFunc(GLenum)", "ccb.BlendFactor"),
    Removed::new("setTexParameters(GLenum)", "ccb.SamplerFilter, ccb.SamplerAddressMode"),
    Removed::new("gl.ONE*", "ccb.BlendFactor.ONE*"),
    Removed::new("gl.SRC_*", "ccb.BlendFactor.SRC_*"),
    Removed::new("gl.DST_*", "ccb.BlendFactor.DST_*"),
    Removed::new("gl.ZERO", "ccb.BlendFactor.ZERO"),
    Removed::new("gl.LINEAR*", "ccb.SamplerFilter.LINEAR*"),
    Removed::new("gl.NEAREST*", "ccb.SamplerFilter.NEAREST*"),
    Removed::new("gl.REPEAT", "ccb.SamplerAddressMode.REPEAT"),
    Removed::new("gl.MIRRORED_REPEAT", "ccb.SamplerAddressMode.MIRROR_REPEAT"),
    Removed::new("gl.CLAMP_TO_EDGE", "ccb.SamplerAddressMode.CLAMP_TO_EDGE"),
    Removed::new("gl.getUniformLocation", "state:getUniformLocation(name)"),
    Removed::new("gl.*", ""),
];
