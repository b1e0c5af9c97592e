screens = { $count } { $count ->
        [one] screen
       *[other] screens
    }
errors = Errors
unreached = Listeners never reached
layouts = Layouts, each loaded alone
does-not-start = the game does not start
out-of-time = The time ran out, so another run may differ. --seconds allows more.
on-arrival = , { $on_arrival } on arrival
ends-the-play = ends the play on { $way }
lacks-files = lacks { $count } { $count ->
        [one] file
       *[other] files
    }
way = frame { $frame }, after { $named }
long-way = frame { $frame }, after { $named } and { $more } { $more ->
        [one] more move
       *[other] more moves
    }
removed-calls = Calls that the new engine no longer has
