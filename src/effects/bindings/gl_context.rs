//! `gl`'s buffers, textures and draws, and the methods of cc.GLProgram that go with them. The framework wraps the
//! functions whose names start with an underscore.

use batchlab_assets::{Filter, Image, Sampling, Texture, Wrap};
use batchlab_base::geometry::{Mat4, uvec2};
use batchlab_batch::{Blend, BlendFactor};
use batchlab_script::convert::Rest;
use batchlab_script::prelude::*;

use super::gl_node::pen;
use super::programs::{GL, Name};
use crate::gl_context::{Context, Pointer, bound_texture, draw_arrays};
use crate::gl_node::Mode;
use crate::programs::{GL_PROGRAM, GlProgram};

const FLOAT: u32 = 0x1406;
const RGBA: u32 = 0x1908;
const UNSIGNED_BYTE: u32 = 0x1401;
const MAG_FILTER: u32 = 0x2800;
const MIN_FILTER: u32 = 0x2801;

numbered!(Mode, "integer", {
    use Mode::*;
    [Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan]
});

pub fn bind(api: &mut Api) {
    bind!(api, &GL, plain |call| {
        lineWidth(width: f32) => pen(call.world).line_width = width;
        blendFunc(source: BlendFactor, destination: BlendFactor) => pen(call.world).blend = Blend { source, destination };
        drawArrays(mode: Mode, first: usize, count: usize) =>
            draw_arrays(call.world, mode, first, count).map_err(|error| call.stop(error));
        getError() => 0;
        getSupportedExtensions() => Vec::<String>::new();

        _createBuffer() => context(call.world).new_name();
        _deleteBuffer(name: u32) => drop(context(call.world).buffers.remove(&name));
        _bindBuffer(target: u32, name: u32) => context(call.world).bound_buffer = name;
        bufferData(target: u32, count: usize, numbers: Vec<f32>, usage: u32) => {
            let context = context(call.world);
            context.buffers.insert(context.bound_buffer, numbers.into_iter().take(count).collect());
        };
        // The engine passes no offset on.
        vertexAttribPointer(attribute: usize, size: usize, kind: u32, normalized: Value, stride: usize, offset: usize) =>
            point(context(call.world), attribute, size, kind, stride);
        glEnableVertexAttribs(flags: u32) => context(call.world).enabled = flags;
        enableVertexAttribArray(attribute: u32) => context(call.world).enabled |= 1 << attribute.min(31);
        disableVertexAttribArray(attribute: u32) => context(call.world).enabled &= !(1 << attribute.min(31));

        _createTexture() => context(call.world).new_name();
        _deleteTexture(name: u32) => drop(context(call.world).textures.remove(&name));
        _bindTexture(target: u32, name: u32) => context(call.world).bound_texture = name;
        _texImage2D(
            target: u32, level: u32, stored: u32, width: u32, height: u32, border: u32, format: u32, kind: u32,
            count: usize, bytes: Vec<u8>
        ) => match (level, format, kind) {
            (0, RGBA, UNSIGNED_BYTE) => upload(call.world, [width, height], &bytes),
            _ => Err(call.stop(Error::new("batchlab takes only RGBA bytes, without mipmaps, from gl.texImage2D"))),
        };
        texParameteri(target: u32, name: u32, filter: Filter) => set_sampling(call.world, |sampling| match name {
            MAG_FILTER => sampling.magnify = filter,
            _ => sampling.minify = if name == MIN_FILTER { filter } else { sampling.minify },
        });
        texParameteri(target: u32, name: u32, wrap: Wrap) =>
            set_sampling(call.world, |sampling| sampling.wrap[name as usize % 2] = wrap);
        getTexParameter(target: u32, name: u32) => {
            let sampling = bound_texture(call.world).map(|texture| texture.state().sampling).unwrap_or_default();
            match name {
                MAG_FILTER => [0x2600, 0x2601, 0x2601][sampling.magnify as usize],
                MIN_FILTER => [0x2600, 0x2601, 0x2701][sampling.minify as usize],
                _ => [0x812F, 0x2901, 0x8370][sampling.wrap[name as usize % 2] as usize],
            }
        };
    });
    for name in ["uniform1f", "uniform2f", "uniform3f", "uniform4f", "uniform1i"] {
        bind!(@one api, &GL, name, (location: Name, numbers: Rest<f32>), {
            let program = context(call.world).program.clone();
            program.iter().for_each(|program| set(call.world, program, &location, &numbers.0));
        }, raw, 1, |call| raw,);
    }
    api.inert(&GL, "flush finish hint");

    // A node's GLProgramState sets every uniform again, so these reach only what is drawn directly.
    bind!(api, &GL_PROGRAM, |w, this: Rc<GlProgram>| {
        use() => context(w).program = Some(this);
        setUniformsForBuiltins(modelView: Option<Mat4>) => context(w).model_view = modelView.unwrap_or(pen(w).model_view);
    });
    for name in ["setUniformLocationF32", "setUniformLocationI32", "setUniformLocationWith1i"] {
        bind!(@one api, &GL_PROGRAM, name, (location: Option<Name>, numbers: Rest<f32>),
            location.iter().for_each(|location| set(w, &this, location, &numbers.0)), call, 2,
            |w| call.world, let this: Rc<GlProgram> = batchlab_script::registry::receiver(call, &GL_PROGRAM)?;);
    }
}

fn context(w: &mut World) -> &mut Context {
    w.singletons.get()
}

fn set(w: &mut World, program: &Rc<GlProgram>, name: &Name, numbers: &[f32]) {
    context(w).uniforms_of(program).insert(name.0.clone(), numbers.into());
}

fn point(context: &mut Context, attribute: usize, size: usize, kind: u32, stride: usize) -> Result {
    let (buffer, stride) = (context.bound_buffer, if stride == 0 { size } else { stride / size_of::<f32>() });
    let slot = context.pointers.get_mut(attribute).filter(|_| kind == FLOAT && (1..=4).contains(&size) && stride > 0);
    let unknown = || Error::new("batchlab takes only positions, colours and texture coordinates, as up to four floats");
    *slot.ok_or_else(unknown)? = Some(Pointer { buffer, size, stride });
    Ok(())
}

fn upload(w: &mut World, [width, height]: [u32; 2], bytes: &[u8]) -> Result {
    Image::check_size(uvec2(width, height)).map_err(Error::new)?;
    let mut image = Image::filled(uvec2(width, height), [0; 4], true);
    image.pixels.iter_mut().zip(bytes.as_chunks().0).for_each(|(pixel, bytes)| *pixel = *bytes);
    let texture = w.count_texture(Texture::new("(from gl.texImage2D)", image))?;
    let context = context(w);
    context.textures.insert(context.bound_texture, texture);
    Ok(())
}

fn set_sampling(w: &mut World, change: impl FnOnce(&mut Sampling)) {
    if let Some(texture) = bound_texture(w) {
        change(&mut texture.state().sampling);
        w.tree.invalidate();
    }
}
