//! What batchlab says, in English, Chinese and Japanese.
