"""Do draws rise with strength in these games?"""
