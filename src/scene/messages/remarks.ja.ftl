orphaned-call = clone や reverse で作った CallFunc は、元のアクションが解放されると何もしません
