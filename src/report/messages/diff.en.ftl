joined = Joined
    .summary = { $count } draws joined into draw { $draw }
broke = Broke
    .summary = draw { $draw } broke into { $count }
added = Added
    .summary = draw { $draw } is new
removed = Removed
    .summary = draw { $draw } is gone
was = was: { $cause }
more-like-it = , and { $count } more like it
by-line = By script line

same-picture = same picture
not-compared = pictures not compared
pixels-changed = { $pixels } { $pixels ->
        [one] pixel
       *[other] pixels
    } changed
same-on-all-frames = same picture on all { $frames } frames
same-on-some-frames = no pixel changed on { $compared } of { $frames } frames
changed-on-some-frames = pixels changed on { $changed } of { $frames } frames
some-not-compared = { $verdict }; { $rest } not compared
pixels-by-frame = Pixels by frame
    .frames = first on frame { $first }, and most on frame { $most }
pixels-on-frame = On frame { $frame }, { $pixels } { $pixels ->
        [one] pixel
       *[other] pixels
    } changed by up to { $largest } of 255
region = { $width }x{ $height } at { $x },{ $y }
    .change = { $pixels } { $pixels ->
            [one] pixel
           *[other] pixels
        } by up to { $largest }
    .near = near { $node }

touch-gone = { $node } no longer listens for touches
touch-new = { $node } now listens for touches
touch-moved = { $node } listens for touches in another area
touch-passes = { $node } no longer swallows touches
touch-swallows = { $node } now swallows touches
touch-swapped = { $node } now gets touches before { $other }
touch-order = touches arrive in another order
