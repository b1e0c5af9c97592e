no-advice = { $calls }, and no safe way to fewer
is-approximate = approximate
optimized-span = Frames { $first }-{ $last }: the worst was frame { $frame }. Mean { $before } → { $after }.
saves = saves { $peak }
saves-on-average = saves { $mean } on average
holds-always = Holds always.
holds-while = Holds while { $condition }.
in-file = in { $file }
files = Files
    .new = new
    .changed = changed
sheet = { $width }x{ $height }, from { $files } { $files ->
        [one] file
       *[other] files
    }
    .members = --json and --html list each sheet's files, for TexturePacker.
memory-change = Texture memory on frame { $frame }: { $before } → { $after }.
no-pixel-changes = No pixel of that frame changes.
pixels-change = { $pixels } { $pixels ->
        [one] pixel
       *[other] pixels
    } of that frame change, by at most { $largest } of 255. --html shows both pictures.
proof = The patch ran beside the original in { $plays } { $plays ->
        [one] play
       *[other] plays
    }. Output, errors, touches and { $pictures } { $pictures ->
        [one] picture
       *[other] pictures
    } were compared.
dropped = Dropped, since the game changed
left = What is left
json-lists-them = { $more }, which --json lists
lower-bound = No order of these draws takes fewer than { $calls }, if overlapping nodes keep their order.
note = note
