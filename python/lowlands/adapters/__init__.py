"""The games for other libraries: `gymnasium`, `pettingzoo` and `openspiel`, each an extra."""
