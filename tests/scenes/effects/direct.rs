use batchlab_test_support::{assert_mentions, pixel};

use super::*;

fn drawing(handler: &str) -> Project {
    scene(&format!(
        r#"local node = kit.add(scene, "node", gl.glNodeCreate())
           node:registerScriptDrawHandler(function() {handler} end)"#
    ))
}

#[test]
fn a_handler_runs_once_on_each_frame_that_shows_its_node() {
    let project = drawing(r#"frames = (frames or 0) + 1; print(frames); node:setVisible(frames < 3)"#);
    assert_eq!(project.output(6), ["1", "2", "3"]);
}

#[test]
fn an_uploaded_texture_is_drawn_from_buffers() {
    let project = drawing(
        r#"gl.bindTexture(gl.TEXTURE_2D, gl.createTexture())
           gl._texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 2, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, 8, { 255, 0, 0, 255, 0, 0, 255, 255 })
           gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
           for attribute, side in pairs({ [0] = 100, [2] = 1 }) do
               gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer())
               gl.bufferData(gl.ARRAY_BUFFER, 8, { 0, 0, side, 0, 0, side, side, side }, gl.STATIC_DRAW)
               gl.vertexAttribPointer(attribute, 2, gl.FLOAT, false, 0, 0)
               gl.enableVertexAttribArray(attribute)
           end
           cc.GLProgramCache:getInstance():getGLProgram("ShaderPositionTexture"):use()
           gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4)"#,
    );
    let picture = picture_of_both(project, 1);
    assert_eq!([45, 55, 105].map(|x| pixel(&picture, x, 50)), [RED, BLUE, BLACK]);
}

#[test]
fn a_draw_past_the_end_of_its_buffer_names_the_vertex() {
    let project = drawing(
        r#"gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer())
           gl.bufferData(gl.ARRAY_BUFFER, 4, { 0, 0, 9, 9 }, gl.STATIC_DRAW)
           gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0)
           gl.glEnableVertexAttribs(1)
           cc.GLProgramCache:getInstance():getGLProgram("ShaderPositionColor"):use()
           gl.drawArrays(gl.TRIANGLES, 0, 2e9)"#,
    );
    assert_mentions(project.error(1), &["scene.lua:7", "vertex 2 lies past the end"]);
}

#[test]
fn drawing_outside_a_handler_shows_nothing() {
    assert_eq!(scene("cc.DrawPrimitives.drawLine(cc.p(0, 0), cc.p(9, 9))").report(1).draw_calls, 0);
}

#[test]
fn a_uniforms_location_is_found_by_the_name_that_a_games_framework_calls() {
    let project = scene("print(gl._getUniformLocation(1, 'center') == gl.getUniformLocation(1, 'center'))");
    assert_eq!(project.output(1), ["true"]);
}
