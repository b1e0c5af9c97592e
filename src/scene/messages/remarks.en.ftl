orphaned-call = a cloned or reversed CallFunc does nothing once its original has been released
