//! What the engine has and batchlab lacks. A call that could change the frame stops the scene with its name and line.
//! One that could not does nothing, and the report lists it.

use super::prelude::*;
use crate::scene::nodes::sprite::SPRITE;
use crate::scene::nodes::sprite_batch::SPRITE_BATCH;
use crate::scene::{CAMERA, SCENE, SPRITE_FRAME, TEXTURE};
use crate::script::registry::Support;

const MISSING_CLASSES: &str = "
    cc.PhysicsBody cc.PhysicsWorld cc.PhysicsShape cc.PhysicsShapeBox cc.PhysicsShapeCircle cc.PhysicsShapePolygon
    cc.PhysicsShapeEdgeBox cc.PhysicsShapeEdgeChain cc.PhysicsShapeEdgePolygon cc.PhysicsShapeEdgeSegment
    cc.PhysicsJoint cc.PhysicsJointDistance cc.PhysicsJointFixed cc.PhysicsJointPin cc.PhysicsJointSpring
    cc.EventListenerPhysicsContact
    sp.SkeletonAnimation sp.SkeletonRenderer ccs.Armature ccs.ArmatureDataManager ccs.Bone ccs.Skin ccs.BatchNode
    ccs.GUIReader ccs.SceneReader ccs.SkeletonNode ccs.BoneNode
    cc.Sprite3D cc.BillBoard cc.Animate3D cc.Animation3D cc.Terrain cc.Skybox cc.TextureCube cc.PUParticleSystem3D
    cc.AmbientLight cc.DirectionLight cc.PointLight cc.SpotLight cc.OrbitCamera cc.Material cc.MotionStreak3D
    cc.NodeGrid cc.Grid3D cc.TiledGrid3D cc.Waves cc.Waves3D cc.WavesTiles3D cc.Ripple3D cc.Shaky3D cc.ShakyTiles3D
    cc.Lens3D cc.Liquid cc.Twirl cc.FlipX3D cc.FlipY3D cc.PageTurn3D cc.ShatteredTiles3D cc.ShuffleTiles cc.JumpTiles3D
    cc.FadeOutTRTiles cc.FadeOutBLTiles cc.FadeOutUpTiles cc.FadeOutDownTiles cc.TurnOffTiles cc.SplitRows cc.SplitCols
    cc.StopGrid cc.ReuseGrid
    cc.GLNode cc.DrawPrimitives cc.Image cc.AutoPolygon cc.PolygonInfo cc.TileMapAtlas cc.TextFieldTTF cc.Component
    cc.ComponentLua cc.LayerMultiplex cc.LayerRadialGradient cc.ParallaxNode
    cc.Control cc.ControlButton cc.ControlSlider cc.ControlSwitch cc.ControlStepper cc.ControlPotentiometer
    cc.ControlColourPicker cc.CCBProxy cc.CCBReader ccexp.VideoPlayer ccexp.WebView

    cc.Menu cc.MenuItem cc.MenuItemImage cc.MenuItemSprite cc.MenuItemLabel cc.MenuItemFont cc.MenuItemAtlasFont
    cc.MenuItemToggle cc.ScrollView cc.TableView cc.TableViewCell cc.CSLoader
    ccui.Widget ccui.Layout ccui.Button ccui.Text ccui.TextBMFont ccui.TextAtlas ccui.TextField ccui.EditBox
    ccui.RichText ccui.ImageView ccui.Scale9Sprite ccui.LoadingBar ccui.CheckBox ccui.Slider ccui.ScrollView
    ccui.ListView ccui.PageView
    cc.ParticleSystem cc.ParticleSystemQuad cc.TMXTiledMap cc.RenderTexture cc.GLProgram cc.GLProgramState
    cc.GLProgramCache cc.TransitionFade cc.UserDefault
";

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
