queue-stays-open = ccs.BatchNode は最後の子がアーマチュアだとキューを閉じず、cocos2d-x 3.17 は次のフレームから何も描画しなくなります。batchlab はキューを閉じます。アーマチュアはこのノードがなくてもバッチされます
