changes-to = { $title } to { $name }
and-others = { $name } and others
none = none
no-texture = no texture

# Why one draw call began.

detail-first = the frame's first draw
detail-camera = the camera of { $culprit } draws everything again
detail-same-name = another texture that is also called { $name }
detail-change = { $new } after { $old }
detail-blend = blends { $new } after { $old }
detail-program-state = another GLProgramState object
detail-draws-alone = this { $class } draws alone
detail-after-alone = follows { $culprit }, which draws alone
detail-before-clip = global Z draws { $node } before its clip { $culprit } begins
detail-clear-stencil = { $culprit } clears its stencil
detail-group = crosses an edge of { $culprit }
detail-stencil = { $culprit } draws its shape
detail-enter-clip = enters the clip { $culprit }
detail-leave-clip = leaves the clip { $culprit }
detail-enter-target = draws into { $culprit }
detail-leave-target = follows the drawing into { $culprit }
detail-notification-node = { $culprit } is the notification node
detail-global-z = global Z { $new } after { $old }
detail-buffer-full = the engine's { $quads } quads are used up
detail-palette-full = the palette's { $slots } slots are used up

program-default = the default shader
program-alpha-test = the alpha test shader
program-gray = the grey shader
program-draw-node = the DrawNode shader
program-custom = a custom shader
detail-own-camera = the camera { $culprit } begins its pass
detail-billboards = enters or leaves the queue of the billboard { $culprit }
detail-slot-page = slot "{ $slot }" on page { $new }, after "{ $previous }" on { $old }
detail-slot-blend = slot "{ $slot }" blends { $new }, after "{ $previous }" with { $old }
detail-after-two-color = { $culprit } ends its batch of two-colour tint
program-two-color = two-colour tint
