-- The constants of `cc`, `ccui`, `ccs` and `gl`. Their names and values are the engine's, misspellings included.
-- They are lists of words because this file is compiled at every start, and a string compiles in no time.

---Numbers the words of `names` upwards and stores them in `into`.
---@param into table
---@param prefix string put before each word
---@param names string words separated by white space
---@param first? integer the first word's value; 0 if left out
---@return table<string, integer> into
local function number(into, prefix, names, first)
    local value = first or 0
    for name in names:gmatch("%S+") do
        into[prefix .. name] = value
        value = value + 1
    end
    return into
end

---@param names string
---@param first? integer
---@return table<string, integer>
local function enum(names, first) return number({}, "", names, first) end

-- Nodes, actions and the Director

cc.NODE_TAG_INVALID, cc.ACTION_TAG_INVALID, cc.REPEAT_FOREVER = -1, -1, 0xfffffffe
cc.PRIORITY_SYSTEM, cc.PRIORITY_NON_SYSTEM_MIN, cc.MENU_HANDLER_PRIORITY = -2147483648, -2147483647, -128
number(cc, "NODE_ON_", "ENTER EXIT ENTER_TRANSITION_DID_FINISH EXIT_TRANSITION_DID_START CLEAN_UP")
number(cc, "DIRECTOR_PROJECTION", "2_D 3_D _CUSTOM")
number(cc, "DIRECTOR_PROJECTION_", "2D 3D")
cc.DIRECTOR_PROJECTION_DEFAULT = cc.DIRECTOR_PROJECTION_3D
number(cc, "TRANSITION_ORIENTATION_", "LEFT_OVER RIGHT_OVER")
number(cc, "TRANSITION_ORIENTATION_", "UP_OVER DOWN_OVER")
cc.CameraFlag = { DEFAULT = 1 }
for user = 1, 8 do cc.CameraFlag["USER" .. user] = 2 ^ user end
cc.BillBoard_Mode = enum("VIEW_POINT_ORIENTED VIEW_PLANE_ORIENTED")
cc.CameraBackgroundBrush.BrushType = enum("NONE DEPTH COLOR SKYBOX")
number(cc, "PROGRESS_TIMER_TYPE_", "RADIAL BAR")
cc.ResolutionPolicy = enum("EXACT_FIT NO_BORDER SHOW_ALL FIXED_HEIGHT FIXED_WIDTH UNKNOWN")
number(cc, "PLATFORM_OS_", "WINDOWS LINUX MAC ANDROID IPHONE IPAD BLACKBERRY NACL EMSCRIPTEN TIZEN WINRT WP8")
number(cc, "LANGUAGE_", [[ENGLISH CHINESE FRENCH ITALIAN GERMAN SPANISH DUTCH RUSSIAN KOREAN JAPANESE HUNGARIAN
    PORTUGUESE ARABIC NORWEGIAN POLISH TURKISH UKRAINIAN ROMANIAN BULGARIAN BELARUSIAN]])
cc.AUDIO_INVAILD_ID, cc.AUDIO_TIME_UNKNOWN = -1, -1

-- Labels

number(cc, "TEXT_ALIGNMENT_", "LEFT CENTER RIGHT")
number(cc, "VERTICAL_TEXT_ALIGNMENT_", "TOP CENTER BOTTOM")
number(cc, "GLYPHCOLLECTION_", "DYNAMIC NEHE ASCII CUSTOM")
cc.LABEL_AUTOMATIC_WIDTH = -1
cc.LabelEffect = enum("NORMAL OUTLINE SHADOW GLOW")
cc.LabelOverflow = enum("NONE CLAMP SHRINK RESIZE_HEIGHT")

-- Particles and tile maps

number(cc, "PARTICLE_MODE_", "GRAVITY RADIUS")
number(cc, "POSITION_TYPE_", "FREE RELATIVE GROUPED")
cc.PARTICLE_DURATION_INFINITY = -1
cc.PARTICLE_START_SIZE_EQUAL_TO_END_SIZE, cc.PARTICLE_START_RADIUS_EQUAL_TO_END_RADIUS = -1, -1
number(cc, "TMX_ORIENTATION_", "ORTHO HEX ISO")
cc.TMX_TILE_HORIZONTAL_FLAG, cc.TMX_TILE_VERTICAL_FLAG, cc.TMX_TILE_DIAGONAL_FLAG = 0x80000000, 0x40000000, 0x20000000
cc.FLIPED_ALL, cc.FLIPPED_MASK = 0xe0000000, 0x1fffffff

-- Physics

number(cc.PhysicsWorld, "DEBUGDRAW_", "NONE SHAPE JOINT")
cc.PhysicsWorld.DEBUGDRAW_CONTACT, cc.PhysicsWorld.DEBUGDRAW_ALL = 4, 7
_G.PHYSICS_INFINITY = 3.4028234663852886e38
cc.PHYSICSSHAPE_MATERIAL_DEFAULT = { density = 0, restitution = 0.5, friction = 0.5 }
cc.PHYSICSBODY_MATERIAL_DEFAULT = { density = 0.1, restitution = 0.5, friction = 0.5 }

-- Textures and shaders

number(cc, "TEXTURE2_D_PIXEL_FORMAT_", [[AUTO BGR_A8888 RGB_A8888 RG_B888 RG_B565 A8 I8 A_I88 RGB_A4444 RGB5_A1
    PVRTC4 PVRTC4A PVRTC2 PVRTC2A ETC S3TC_DXT1 S3TC_DXT3 S3TC_DXT5]])
cc.TEXTURE2_D_PIXEL_FORMAT_DEFAULT = cc.TEXTURE2_D_PIXEL_FORMAT_AUTO
number(cc, "IMAGE_FORMAT_", "JPEG PNG")
number(cc, "VERTEX_ATTRIB_", "POSITION COLOR TEX_COORD MAX")
cc.VERTEX_ATTRIB_TEX_COORDS = cc.VERTEX_ATTRIB_TEX_COORD
number(cc, "VERTEX_ATTRIB_FLAG_", "NONE POSITION COLOR")
cc.VERTEX_ATTRIB_FLAG_TEX_COORDS, cc.VERTEX_ATTRIB_FLAG_POS_COLOR_TEX = 4, 7
number(cc, "UNIFORM_", "P_MATRIX MV_MATRIX MVP_MATRIX TIME SIN_TIME COS_TIME RANDOM01 SAMPLER MAX")
for name, text in ([[
    ATTRIBUTE_NAME_POSITION=a_position  ATTRIBUTE_NAME_COLOR=a_color  ATTRIBUTE_NAME_TEX_COORD=a_texCoord
    UNIFORM_P_MATRIX_S=CC_PMatrix  UNIFORM_MV_MATRIX_S=CC_MVMatrix  UNIFORM_MVP_MATRIX_S=CC_MVPMatrix
    UNIFORM_TIME_S=CC_Time  UNIFORM_SIN_TIME_S=CC_SinTime  UNIFORM_COS_TIME_S=CC_CosTime
    UNIFORM_RANDOM01_S=CC_Random01  UNIFORM_SAMPLER_S=CC_Texture0  UNIFORM_ALPHA_TEST_VALUE_S=CC_AlphaValue
    SHADER_POSITION_COLOR=ShaderPositionColor  SHADER_POSITION_U_COLOR=ShaderPosition_uColor
    SHADER_POSITION_TEXTURE=ShaderPositionTexture  SHADER_POSITION_TEXTURE_U_COLOR=ShaderPositionTexture_uColor
    SHADER_POSITION_TEXTURE_COLOR=ShaderPositionTextureColor
    SHADER_POSITION_TEXTURE_A8_COLOR=ShaderPositionTextureA8Color
    SHADER_POSITION_TEXTURE_COLOR_ALPHA_TEST=ShaderPositionTextureColorAlphaTest
    SHADER_POSITION_LENGTH_TEXURE_COLOR=ShaderPositionLengthTextureColor
    ANIMATION_FRAME_DISPLAYED_NOTIFICATION=CCAnimationFrameDisplayedNotification
]]):gmatch("([^%s=]+)=(%S+)") do
    cc[name] = text
end

number(gl, "", "ZERO ONE")
number(gl, "", [[SRC_COLOR ONE_MINUS_SRC_COLOR SRC_ALPHA ONE_MINUS_SRC_ALPHA DST_ALPHA ONE_MINUS_DST_ALPHA
    DST_COLOR ONE_MINUS_DST_COLOR SRC_ALPHA_SATURATE]], 0x300)
number(gl, "", "CONSTANT_COLOR ONE_MINUS_CONSTANT_COLOR CONSTANT_ALPHA ONE_MINUS_CONSTANT_ALPHA", 0x8001)
number(gl, "", "NEAREST LINEAR", 0x2600)
number(gl, "", "NEAREST_MIPMAP_NEAREST LINEAR_MIPMAP_NEAREST NEAREST_MIPMAP_LINEAR LINEAR_MIPMAP_LINEAR", 0x2700)
number(gl, "TEXTURE_", "MAG_FILTER MIN_FILTER WRAP_S WRAP_T", 0x2800)
gl.TEXTURE_2D, gl.REPEAT, gl.CLAMP_TO_EDGE, gl.MIRRORED_REPEAT = 0xde1, 0x2901, 0x812f, 0x8370
number(gl, "", "POINTS LINES LINE_LOOP LINE_STRIP TRIANGLES TRIANGLE_STRIP TRIANGLE_FAN")
number(gl, "", "BYTE UNSIGNED_BYTE SHORT UNSIGNED_SHORT INT UNSIGNED_INT FLOAT", 0x1400)
number(gl, "", "ALPHA RGB RGBA LUMINANCE LUMINANCE_ALPHA", 0x1906)
gl.DEPTH_COMPONENT16, gl.DEPTH24_STENCIL8_OES, gl.STENCIL_INDEX8 = 0x81a5, 0x88f0, 0x8d48
cc.BLEND_SRC, cc.BLEND_DST = gl.ONE, gl.ONE_MINUS_SRC_ALPHA

-- Events

cc.Handler = enum([[NODE MENU_CLICKED CALLFUNC SCHEDULE TOUCHES KEYPAD ACCELEROMETER]])
number(cc.Handler, "CONTROL_", [[TOUCH_DOWN TOUCH_DRAG_INSIDE TOUCH_DRAG_OUTSIDE TOUCH_DRAG_ENTER TOUCH_DRAG_EXIT
    TOUCH_UP_INSIDE TOUCH_UP_OUTSIDE TOUCH_UP_CANCEL VALUE_CHANGED]], 7)
number(cc.Handler, "", [[SCROLLVIEW_SCROLL SCROLLVIEW_ZOOM TABLECELL_TOUCHED TABLECELL_HIGHLIGHT TABLECELL_UNHIGHLIGHT
    TABLECELL_WILL_RECYCLE TABLECELL_SIZE_FOR_INDEX TABLECELL_AT_INDEX TABLEVIEW_NUMS_OF_CELLS]], 21)
number(cc.Handler, "EVENT_", [[ACC CUSTIOM KEYBOARD_PRESSED KEYBOARD_RELEASED
    TOUCH_BEGAN TOUCH_MOVED TOUCH_ENDED TOUCH_CANCELLED TOUCHES_BEGAN TOUCHES_MOVED TOUCHES_ENDED TOUCHES_CANCELLED
    MOUSE_DOWN MOUSE_UP MOUSE_MOVE MOUSE_SCROLL SPINE
    PHYSICS_CONTACT_BEGIN PHYSICS_CONTACT_PRESOLVE PHYSICS_CONTACT_POSTSOLVE PHYSICS_CONTACT_SEPARATE FOCUS
    CONTROLLER_CONNECTED CONTROLLER_DISCONNECTED CONTROLLER_KEYDOWN CONTROLLER_KEYUP CONTROLLER_KEYREPEAT
    CONTROLLER_AXIS]], 36)
number(cc, "EVENT_", "UNKNOWN TOUCH_ONE_BY_ONE TOUCH_ALL_AT_ONCE KEYBOARD MOUSE ACCELERATION CUSTOM")
number(cc, "TOUCHES_", "ALL_AT_ONCE ONE_BY_ONE")
cc.EventCode = enum("BEGAN MOVED ENDED CANCELLED")

local LETTERS = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z"
cc.KeyCode = number({}, "KEY_", [[NONE PAUSE SCROLL_LOCK PRINT SYSREQ BREAK ESCAPE BACKSPACE TAB BACK_TAB RETURN
    CAPS_LOCK SHIFT RIGHT_SHIFT CTRL RIGHT_CTRL ALT RIGHT_ALT MENU HYPER INSERT HOME PG_UP DELETE END PG_DOWN
    LEFT_ARROW RIGHT_ARROW UP_ARROW DOWN_ARROW NUM_LOCK KP_PLUS KP_MINUS KP_MULTIPLY KP_DIVIDE KP_ENTER KP_HOME KP_UP
    KP_PG_UP KP_LEFT KP_FIVE KP_RIGHT KP_END KP_DOWN KP_PG_DOWN KP_INSERT KP_DELETE
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 SPACE EXCLAM QUOTE NUMBER DOLLAR PERCENT CIRCUMFLEX AMPERSAND APOSTROPHE
    LEFT_PARENTHESIS RIGHT_PARENTHESIS ASTERISK PLUS COMMA MINUS PERIOD SLASH 0 1 2 3 4 5 6 7 8 9
    COLON SEMICOLON LESS_THAN EQUAL GREATER_THAN QUESTION AT ]] .. LETTERS:gsub("%u", "CAPITAL_%0") .. [[
    LEFT_BRACKET BACK_SLASH RIGHT_BRACKET UNDERSCORE GRAVE ]] .. LETTERS .. [[
    LEFT_BRACE BAR RIGHT_BRACE TILDE EURO POUND YEN MIDDLE_DOT SEARCH
    DPAD_LEFT DPAD_RIGHT DPAD_UP DPAD_DOWN DPAD_CENTER ENTER PLAY]])

---The name of each key, at its code plus one.
---@type string[]
cc.KeyCodeKey = {}
for name, code in pairs(cc.KeyCode) do cc.KeyCodeKey[code + 1] = name end
for alias, key in pairs({ BACK = "ESCAPE", LEFT_SHIFT = "SHIFT", LEFT_CTRL = "CTRL", LEFT_ALT = "ALT" }) do
    cc.KeyCode["KEY_" .. alias] = cc.KeyCode["KEY_" .. key]
end

-- Scroll views, table views and edit boxes

number(cc, "SCROLLVIEW_DIRECTION_", "NONE HORIZONTAL VERTICAL BOTH", -1)
number(cc, "TABLEVIEW_FILL_", "TOPDOWN BOTTOMUP")
number(cc, "", [[SCROLLVIEW_SCRIPT_SCROLL SCROLLVIEW_SCRIPT_ZOOM TABLECELL_TOUCHED TABLECELL_HIGH_LIGHT
    TABLECELL_UNHIGH_LIGHT TABLECELL_WILL_RECYCLE TABLECELL_SIZE_FOR_INDEX TABLECELL_SIZE_AT_INDEX
    NUMBER_OF_CELLS_IN_TABLEVIEW]])
for prefix, names in pairs({
    CONTROL_STATE_ = "NORMAL HIGH_LIGHTED DISABLED SELECTED",
    CONTROL_EVENTTYPE_ = [[TOUCH_DOWN DRAG_INSIDE DRAG_OUTSIDE DRAG_ENTER DRAG_EXIT TOUCH_UP_INSIDE TOUCH_UP_OUTSIDE
        TOUCH_CANCEL VALUE_CHANGED]],
}) do
    for name, place in pairs(enum(names)) do cc[prefix .. name] = 2 ^ place end
end
number(cc, "EDITBOX_INPUT_MODE_", "ANY EMAILADDR NUMERIC PHONENUMBER URL DECIMAL SINGLELINE")
number(cc, "EDITBOX_INPUT_FLAG_", [[PASSWORD SENSITIVE INITIAL_CAPS_WORD INITIAL_CAPS_SENTENCE
    INITIAL_CAPS_ALL_CHARACTERS]])
number(cc, "KEYBOARD_RETURNTYPE_", "DEFAULT DONE SEND SEARCH GO")

-- Widgets and Cocos Studio

ccui.BrightStyle = enum("none normal highlight", -1)
ccui.TextureResType = enum("localType plistType")
ccui.TouchEventType = enum("began moved ended canceled")
ccui.SizeType = enum("absolute percent")
ccui.PositionType = enum("absolute percent")
ccui.CheckBoxEventType = enum("selected unselected")
ccui.RadioButtonEventType = enum("selected unselected")
ccui.RadioButtonGroupEventType = enum("select_changed")
ccui.SliderEventType = enum("percentChanged slideBallDown slideBallUp slideBallCancel")
ccui.LoadingBarDirection = enum("LEFT RIGHT")
ccui.TextType = enum("SYSTEM TTF")
ccui.TextFiledEventType = enum("attach_with_ime detach_with_ime insert_text delete_backward")
ccui.LayoutType = enum("ABSOLUTE VERTICAL HORIZONTAL RELATIVE")
ccui.LayoutBackGroundColorType = enum("none solid gradient")
ccui.LayoutParameterType = enum("none linear relative")
ccui.LinearGravity = enum("none left top right bottom centerVertical centerHorizontal")
ccui.RelativeAlign = enum([[alignNone alignParentTopLeft alignParentTopCenterHorizontal alignParentTopRight
    alignParentLeftCenterVertical centerInParent alignParentRightCenterVertical
    alignParentLeftBottom alignParentBottomCenterHorizontal alignParentRightBottom
    locationAboveLeftAlign locationAboveCenter locationAboveRightAlign
    locationLeftOfTopAlign locationLeftOfCenter locationLeftOfBottomAlign
    locationRightOfTopAlign locationRightOfCenter locationRightOfBottomAlign
    locationBelowLeftAlign locationBelowCenter locationBelowRightAlign]])
ccui.ScrollViewDir = enum("none vertical horizontal both")
ccui.ScrollViewMoveDir = enum("none up down left right")
ccui.ScrollviewEventType = enum([[scrollToTop scrollToBottom scrollToLeft scrollToRight scrolling
    bounceTop bounceBottom bounceLeft bounceRight containerMoved autoscrollEnded]])
ccui.ListViewDirection = enum("none vertical horizontal")
ccui.ListViewMoveDirection = enum("none up down left right")
ccui.ListViewEventType = enum("ONSELECTEDITEM_START ONSELECTEDITEM_END")
ccui.ListViewGravity = enum("left right centerHorizontal top bottom centerVertical")
ccui.PageViewEventType = enum("turning")
ccui.PageViewDirection = enum("NONE VERTICAL HORIZONTAL BOTH")
ccui.PVTouchDir = enum("touchLeft touchRight touchUp touchDown")
sp.EventType = number({}, "ANIMATION_", "START INTERRUPT END COMPLETE DISPOSE EVENT")
ccs.MovementEventType = enum("start complete loopComplete")
ccexp.VideoPlayerEvent = enum("PLAYING PAUSED STOPPED COMPLETED")
ccs.InnerActionType = enum("LoopAction NoLoopAction SingleFrame")

cc.Scale9Sprite, cc.EditBox = ccui.Scale9Sprite, ccui.EditBox
ccui.LayoutComponent = ccui.LayoutComponent or {}
ccui.LayoutComponent.HorizontalEdge = enum("None Left Right Center")
ccui.LayoutComponent.VerticalEdge = enum("None Bottom Top Center")
