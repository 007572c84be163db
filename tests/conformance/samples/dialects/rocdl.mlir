%thread = rocdl.workitem.id.x : i32
%first = rocdl.readfirstlane %thread : i32
rocdl.s.waitcnt 0
