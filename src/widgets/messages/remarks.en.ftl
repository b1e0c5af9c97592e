global-z-overwritten = a ccui.Layout replaced this node's global Z with its own, as it does whenever a child is added or its own global Z is set; set the node's global Z after those
menu-item-not-lifted = a menu item draws nothing itself, so its global Z moves nothing; set that of its images or label
slider-ball-stays = a Slider passes its global Z to its bars but not to its ball, so they cover the ball
children-stay = a widget passes its global Z to its own parts but not to its children, so it may cover them
