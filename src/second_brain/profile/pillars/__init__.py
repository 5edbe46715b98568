"""The author's few lasting subjects: groups of posts, with the phrases of `topics` beneath them.

encoding    one vector a post, within a budget for each run; `backlog` says if more are due
terms       the tags, phrases and title words of each post
space       posts as points, and k-means
discovery   the groups that are subjects; `naming` names them in the author's words
grouping    what the ledger keeps, so that a pillar stays the same pillar
asking      names from the reader
choices     what the owner renamed, merged or hid
tables      each post's pillar, and each pillar's trend
declared    the posts that are about a declared subject
"""
