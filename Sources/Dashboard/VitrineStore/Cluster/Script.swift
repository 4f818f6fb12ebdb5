/// What runs inside Redis, where each call is atomic.
enum Script {
    /// A hash of counters: `epoch`, `head`, `horizon`, `ids`, `bytes`, `weight` and `checkpoint`.
    static let state = "vitrine:state"
    /// A hash of the last ``Entry`` for each key.
    static let values = "vitrine:values"
    /// A stream of entries. Each also names the one before it, so that a reader notices a gap.
    static let changes = "vitrine:changes"
    /// A hash of the readings that are too large for the stream, under their entries' keys.
    static let parcels = "vitrine:parcels"
    static let keys = [state, values, changes, "vitrine:removed", "vitrine:nodes", "vitrine:leases", parcels]

    /// How many removals are remembered, so that a node with an old copy cannot undo them.
    static let removalsKept = 10_000

    /// Its arguments are the epoch that the caller joined, a verb, and the verb's own.
    static let source = #"""
        local state, values, changes, removed, nodes, leases, parcels = unpack(KEYS)
        local REMOVALS_KEPT, LEASE_MICROSECONDS = \#(removalsKept), 10e6
        local TRIM_WEIGHT, ENTRY_WEIGHT = 16 * 2^20, 1024

        local epoch, head, ids, bytes, weight, checkpoint =
            unpack(redis.call('HMGET', state, 'epoch', 'head', 'ids', 'bytes', 'weight', 'checkpoint'))
        if epoch ~= ARGV[1] then return redis.error_reply('EMPTIED its data is gone') end
        head, ids, bytes, weight = tonumber(head or 0), tonumber(ids or 0), tonumber(bytes or 0), tonumber(weight or 0)
        local clock = redis.call('TIME')
        local now = clock[1] * 1e6 + clock[2]

        local function digits(number) return string.format('%d', number) end

        local function stored(key)
            local version, json = (redis.call('HGET', values, key) or '0 0 '):match('^(%d+) %S+ (.*)')
            return tonumber(version), json
        end

        -- The length without the three marks around each member.
        local function size(json) return #json - 3 * select(2, json:gsub('\t', '')) end

        local function count(key, old, new)
            if key:sub(1, 7) ~= 'pushed:' then return end
            ids = ids + (new == '' and 0 or 1) - (old == '' and 0 or 1)
            bytes = bytes + size(new) - size(old)
        end

        local function noteRemoval(key, version)
            redis.call('ZADD', removed, digits(version), key)
            if redis.call('ZCARD', removed) <= REMOVALS_KEPT then return end
            local oldest = redis.call('ZPOPMIN', removed)
            redis.call('HDEL', values, oldest[1])
            redis.call('HSET', state, 'horizon', digits(oldest[2]))
        end

        local function commit(key, time, json, version)
            local position = math.max(now, head + 1, version or 0)
            local entry = digits(version or position) .. ' ' .. time .. ' ' .. json
            redis.call('XADD', changes, digits(position), key, entry, 'after', digits(head))
            redis.call('HSET', values, key, entry)
            if json == '' then noteRemoval(key, version or position) else redis.call('ZREM', removed, key) end
            -- Trimming goes by bytes, as one entry may be a number or a whole table.
            weight = weight + #entry + ENTRY_WEIGHT
            if weight > TRIM_WEIGHT then
                redis.call('XTRIM', changes, 'MINID', checkpoint or 0)
                redis.call('HSET', state, 'checkpoint', digits(position))
                weight = 0
            end
            redis.call('HSET', state, 'head', digits(position), 'ids', ids, 'bytes', bytes, 'weight', weight)
            return position
        end

        -- A Redis that is full lets a script go on once it has made a write that takes no room.
        local function insist() redis.call('HDEL', state, '') end

        local verbs = {}

        function verbs.trim()
            return redis.call('XTRIM', changes, 'MAXLEN', math.max(math.floor(redis.call('XLEN', changes) / 4), 1))
        end

        function verbs.share(key, json) return commit(key, 0, json) end

        -- Removals make room, and records are small and may be an admin's way out.
        function verbs.set(key, json)
            insist()
            if json == '' then redis.call('HDEL', parcels, key) end
            local _, old = stored(key)
            if old == '' and json == '' then return head end
            count(key, old, json)
            return commit(key, 0, json)
        end

        function verbs.add(key, json)
            local _, old = stored(key)
            return old == '' and verbs.set(key, json) or head
        end

        function verbs.restore(key, version, time, json)
            local oldVersion, old = stored(key)
            if tonumber(version) <= oldVersion then return head end
            insist()
            count(key, old, json)
            return commit(key, time, json, tonumber(version))
        end

        -- Members are spliced as text: Redis's JSON library would lose their order and round their numbers.
        function verbs.merge(key, time, bytesPerID, mostIDs, bytesInAll, patch)
            local _, old = stored(key)
            local names, members, kept = {}, {}, {}
            for name, value in (old .. patch):gmatch('\n([^\t]*)\t:([^\n]*)\n') do
                if not members[name] then names[#names + 1] = name end
                members[name] = value
            end
            for _, name in ipairs(names) do
                if members[name] ~= 'null' then kept[#kept + 1] = '\n' .. name .. '\t:' .. members[name] .. '\n' end
            end
            local json = '{' .. table.concat(kept, ',') .. '}'
            count(key, old, json)
            if #json - 3 * #kept > tonumber(bytesPerID) then return 'bytesPerID' end
            if old == '' and ids > tonumber(mostIDs) then return 'ids' end
            if bytes > tonumber(bytesInAll) then return 'bytesInAll' end
            return commit(key, time, json)
        end

        -- A node lives while it beats and its connection is open, and a lease lasts while its node lives and wants it.
        function verbs.beat(me, name, inboxes, duties)
            insist()
            redis.call('HSET', nodes, me, digits(now) .. ' ' .. name)
            local isAlive, others, isWanted, held = {[me] = true}, {}, {}, {}
            local known = redis.call('HGETALL', nodes)
            for i = 1, #known, 2 do
                local id, lastBeat, itsName = known[i], known[i + 1]:match('^(%d+) (.*)')
                if now - lastBeat > LEASE_MICROSECONDS or redis.call('PUBSUB', 'NUMSUB', inboxes .. id)[2] == 0 then
                    redis.call('HDEL', nodes, id)
                elseif id ~= me then
                    isAlive[id] = true
                    others[#others + 1] = {id, itsName}
                end
            end
            for duty in duties:gmatch('%S+') do isWanted[duty] = true end
            local granted = redis.call('HGETALL', leases)
            for i = 1, #granted, 2 do
                local duty, holder = granted[i], granted[i + 1]
                if not isAlive[holder] or (holder == me and not isWanted[duty]) then
                    redis.call('HDEL', leases, duty)
                else
                    if holder == me then held[#held + 1] = duty end
                    isWanted[duty] = nil
                end
            end
            for duty in pairs(isWanted) do
                redis.call('HSET', leases, duty, me)
                held[#held + 1] = duty
            end
            return {held, others}
        end

        return verbs[ARGV[2]](unpack(ARGV, 3))
        """#
}
