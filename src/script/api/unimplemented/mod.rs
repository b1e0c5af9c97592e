//! What the engine has and batchlab lacks. A call that could change the frame stops the scene with its name and line.
//! One that could not does nothing, and the report lists it.

use super::prelude::*;
use crate::scene::nodes::sprite::SPRITE;
use crate::scene::nodes::sprite_batch::SPRITE_BATCH;
use crate::scene::{CAMERA, SCENE, SPRITE_FRAME, TEXTURE};
use crate::script::registry::Support;

const MISSING_CLASSES: &str = include_str!("classes.txt");

const INERT_CLASSES: &str =
    "cc.SimpleAudioEngine ccexp.AudioEngine cc.Device cc.Controller cc.EventListenerController cc.Console";

pub fn bind(api: &mut Api) {
    for (names, support) in [(MISSING_CLASSES, Support::Missing), (INERT_CLASSES, Support::Inert)] {
        for name in names.split_whitespace() {
            if api.classes.iter().all(|bound| bound.class.name != name) {
                // The API is built once, and lives as long as the process.
                api.class(Box::leak(Box::new(Class::namespace(name)))).others = Some(support);
            }
        }
    }
    api.missing(&NODE, "setPositionZ setPosition3D getPosition3D setRotation3D getRotation3D setScaleZ setCameraMask");
    api.missing(&NODE, "setPhysicsBody getPhysicsBody addComponent getComponent removeComponent removeAllComponents");
    api.missing(&NODE, "setAdditionalTransform setNodeToParentTransform setParent draw visit updateTransform");
    api.missing(&NODE, "setScheduler setActionManager setEventDispatcher updateDisplayedColor updateDisplayedOpacity");
    api.missing(&NODE, "setGLProgram getGLProgram setGLProgramState getGLProgramState");
    api.missing(&SCENE, "createWithPhysics initWithPhysics getPhysicsWorld render");
    api.missing(
        &SPRITE,
        "setCenterRect setCenterRectNormalized setVertexRect setBatchNode setTextureAtlas getTextureAtlas",
    );
    api.missing(&SPRITE_BATCH, "getTextureAtlas setTextureAtlas appendChild insertQuadFromSprite addSpriteWithoutQuad");
    api.missing(
        &SPRITE_FRAME,
        "setTexture setRect setRectInPixels setRotated setOffset setOffsetInPixels setAnchorPoint",
    );
    api.missing(&SPRITE_FRAME, "setOriginalSize setOriginalSizeInPixels setCenterRectInPixels");
    api.missing(&TEXTURE, "new initWithImage initWithString drawAtPoint drawInRect setGLProgram");
    api.missing(&CAMERA, "create createOrthographic createPerspective getDefaultCamera lookAt setCameraFlag setDepth");
    api.missing(&CAMERA, "setPosition setPositionX setPositionY setRotation setScale runAction");
}
