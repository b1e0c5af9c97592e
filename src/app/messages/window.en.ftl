language = Language
    .chinese = Chinese
    .japanese = Japanese
language-lacks-font = No { $language } font is installed, so the window is in English. Install Noto Sans CJK (the package fonts-noto-cjk on Debian and Ubuntu), and start batchlab again.
back-to-audit = ‹ Audit
back-to-gallery = ‹ Gallery
close = Close
audit-on-frame = On frame { $frame }
audit-of = Audit of { $game }
audit-findings = { $count } { $count ->
        [one] finding
       *[other] findings
    }.
audit-no-breaks = No batch breaks.
audit-cause = { $cost } at { $line }
audit-at-start = At the start
audit-screens = Screens
audit-layouts = Layouts
audit-errors = Errors
audit-about = The costliest first, with the counts that the audit saw. Click one to inspect it as the game is now.
audit-empty = It reached no screen.
error = error
file-built-in = It is built in. Choose "Copy out to edit".
file-not-utf-8 = It is not UTF-8, so change it in your editor.
file-read-only = The file is read-only.
file-cannot-be-shown = this file is compiled, or too large to show
unsaved-kept = your unsaved edits are in { $path }
unsaved-lost = your unsaved edits could not be kept: { $error }
no-editor = cannot start an editor: { $cause }
set-editor = set BATCHLAB_EDITOR, as in `{ $example }`
drop-hint = Drop a .lua file or a game's folder here to open your own
pitch = See why each draw call of a cocos2d-x scene happens, and at which line. Then try the fix.
tab-scenes = Scenes
tab-puzzles = Puzzles
loaded = { $name }, frame { $frame }{ $was }{ $hedge }: { $draws } draw calls
    .was = { " " }(was { $was })
    .approximate = , approximate
