"""The pages outside any table or group: home, setting up, the rules, importing and copies."""
