//! ccexp.WebView and ccexp.VideoPlayer. The device shows them over the game, so in GL they are empty widgets.

use super::*;
use crate::widget::{WIDGET, Widget, create_plain_widget};

static WEB_VIEW: Class = Class::new("ccexp.WebView", &WIDGET);
static VIDEO_PLAYER: Class = Class::new("ccexp.VideoPlayer", &WIDGET);

pub fn bind(api: &mut Api) {
    for class in [&WEB_VIEW, &VIDEO_PLAYER] {
        bind!(api, class, |w| {
            create() => create_plain_widget(w, class).map(Is::<Widget>::new);
            new() => create_plain_widget(w, class).map(Is::<Widget>::new);
        });
    }
    api.inert(
        &WEB_VIEW,
        "canGoBack canGoForward evaluateJS getOnJSCallback getOpacityWebView goBack goForward loadFile loadHTMLString
         loadURL reload setBackgroundTransparent setBounces setJavascriptInterfaceScheme setOnDidFailLoading
         setOnDidFinishLoading setOnJSCallback setOnShouldStartLoading setOpacityWebView setScalesPageToFit stopLoading",
    );
    api.inert(
        &VIDEO_PLAYER,
        "addEventListener getFileName getURL isFullScreenEnabled isKeepAspectRatioEnabled isLooping isPlaying
         isUserInputEnabled onPlayEvent pause play resume seekTo setFileName setFullScreenEnabled
         setKeepAspectRatioEnabled setLooping setStyle setURL setUserInputEnabled stop",
    );
}
