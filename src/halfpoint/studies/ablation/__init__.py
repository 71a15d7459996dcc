"""What does each part of the halfpoint model earn?"""
