# Why a node is drawn where it is.

outside = None of it is inside the frame and its clips.
invisible = It is not visible.
inside-invisible = It is inside { $ancestor }, which is not visible.
is-stencil = It is a stencil, which colours nothing.
not-running = It is not in the running scene.
undrawn = It draws nothing itself, is off screen, or is seen by no camera.
clipped-by = It is clipped by { $clip }.
out-of-clip = Global Z takes it out of the clip { $clip }.
own-queue = Its global Z, { $z }, counts only inside { $group }, which has its own queue.
in-render-texture = It is drawn into a RenderTexture.
drawn-by = It is drawn by { $camera }.
later-camera = { $over } is drawn by { $later }, after all of { $earlier }.
by-global-z = { $over } has global Z { $high_z }, and { $under } has { $low_z }.
by-tie = Both have global Z { $z }, and this engine draws ties in no fixed order.
confined = The global Z of { $name } counts only inside { $group }.
after-parent = { $child } has local Z { $z }, so it is drawn after its parent, { $parent }.
before-parent = { $child } has local Z { $z }, below 0, so it is drawn before its parent, { $parent }.
by-visit = { $over } is visited after { $under }.
by-part = a widget draws its own parts next to itself, so { $over } comes after { $under }.
by-arrival = { $over } was added after { $under }, and both have local Z { $z }.
by-local-z = { $over } has local Z { $high_z }, and { $under } has { $low_z }.

# How those sentences name a node or a camera.

this-node = this { $class }
node-of-line = the { $class } of { $line }
which-holds = { $ancestor } (which holds { $holds })
the-other = the other
camera-of = camera { $number }, that of { $holder }
the-director = the Director, as a part of its notification node
no-camera = Its camera mask is { $mask }, and no visible camera has that flag.
